import SatchelBase

/// Finds the feeds that a web page advertises.
enum FeedDiscovery {
    private static let feedTypes = ["application/rss+xml", "application/atom+xml", "application/feed+json"]

    /// In page order, except that feeds of comments come last.
    static func feedURLs(in page: [UInt8], base: WebAddress?) -> [String] {
        var base = base
        var (feeds, commentFeeds) = ([String](), [String]())
        var scanner = MarkupScanner(page[...])
        while let token = scanner.next() {
            guard case .start(let tag) = token else { continue }
            let name = tag.name.lowercased()
            if HTMLText.Layout(of: name) == .raw { scanner.skipRawText(of: name) }
            guard name == "base" || name == "link", let href = tag["href"]?.trimmed.nonEmpty else { continue }
            let address = base?.resolving(href) ?? WebAddress(href)
            if name == "base" {
                base = address
            } else if address.isHTTP, feedTypes.contains(where: (tag["type"] ?? "").trimmed.lowercased().hasPrefix) {
                if address.path.contains("/comments") {
                    commentFeeds.append(address.text)
                } else {
                    feeds.append(address.text)
                }
            }
        }
        return (feeds + commentFeeds).withoutRepeats()
    }
}
