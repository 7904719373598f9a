import SatchelBase

/// A list of subscriptions, as podcast apps and feed readers exchange them.
package struct OPML: Equatable, Sendable {
    package struct Subscription: Equatable, Sendable {
        package var title: String?
        package var feedURL: String
        package var websiteURL: String?
        /// The folders that it lies in, outermost first.
        package var folders: [String]

        package init(title: String?, feedURL: String, websiteURL: String? = nil, folders: [String] = []) {
            self.title = title
            self.feedURL = feedURL
            self.websiteURL = websiteURL
            self.folders = folders
        }
    }

    package var title: String?
    package var subscriptions: [Subscription]
    /// The entries that cannot be followed, each with the reason.
    package var omissions: [Message] = []

    package init(title: String?, subscriptions: [Subscription]) {
        self.title = title
        self.subscriptions = subscriptions
    }

    init(_ root: Element) {
        title = FeedValues.title(root.child("head")?.text(of: "title"))
        subscriptions = []
        collect(from: root, folders: [])
    }

    private mutating func collect(from parent: Element, folders: [String]) {
        for element in parent.children {
            let name = FeedValues.title(element["text"]) ?? FeedValues.title(element["title"])
            var inner = folders
            if element.name == "outline", let feedURL = Self.feedURL(of: element) {
                subscriptions.append(
                    Subscription(title: name, feedURL: feedURL, websiteURL: element["htmlurl"], folders: folders))
            } else if element.name == "outline", !element.hasChildren, element["type"] ?? element["url"] != nil {
                omissions.append(Message("it has no feed").about(name ?? "Untitled"))
            } else if let name, name != "feeds" || !folders.isEmpty {
                // Pocket Casts and Overcast wrap everything in "feeds", which the person did not make.
                inner.append(name)
            }
            collect(from: element, folders: inner)
        }
    }

    /// Each feed once, with all the folders that it is listed in.
    package var merged: [Subscription] {
        let byURL = Dictionary(grouping: subscriptions, by: \.feedURL)
        return subscriptions.withoutRepeats(of: \.feedURL).map { first in
            var subscription = first
            subscription.folders = byURL[first.feedURL]?.flatMap(\.folders) ?? []
            return subscription
        }
    }

    /// Some directories write `url`, which on an outline of another type is a page.
    private static func feedURL(of outline: Element) -> String? {
        let isFeed = ["rss", "link"].contains(outline["type"]?.lowercased())
        return outline["xmlurl"] ?? (isFeed ? outline["url"] : nil)
    }

    /// The list as an OPML 2.0 document.
    package var xml: String {
        let lines =
            [#"<?xml version="1.0" encoding="UTF-8"?>"#, #"<opml version="2.0">"#]
            + ["  <head><title>\(Entities.escape(title ?? ""))</title></head>", "  <body>"]
            + Self.outlines(of: subscriptions.flatMap(Self.shallow), depth: 0) + ["  </body>", "</opml>"]
        return lines.joined(separator: "\n")
    }

    /// Readers limit how deep XML may nest, so a feed with more folders than this is listed again under the rest.
    private static func shallow(_ subscription: Subscription) -> [Subscription] {
        let depthLimit = 100
        return stride(from: 0, to: max(subscription.folders.count, 1), by: depthLimit).map { start in
            var part = subscription
            part.folders = Array(subscription.folders[start...].prefix(depthLimit))
            return part
        }
    }

    private static func outlines(of subscriptions: [Subscription], depth: Int) -> [String] {
        let indent = String(repeating: "  ", count: depth + 2)
        let folderOf = { (subscription: Subscription) in subscription.folders.dropFirst(depth).first }
        let groups = Dictionary(grouping: subscriptions, by: folderOf)
        return subscriptions.map(folderOf).withoutRepeats().flatMap { folder -> [String] in
            let members = groups[folder] ?? []
            guard let folder else { return members.map { indent + outline(of: $0) } }
            return ["\(indent)<outline text=\"\(Entities.escape(folder))\">"] + outlines(of: members, depth: depth + 1)
                + ["\(indent)</outline>"]
        }
    }

    private static func outline(of subscription: Subscription) -> String {
        let title = subscription.title ?? subscription.feedURL
        let attributes = [
            ("text", title), ("title", title), ("xmlUrl", subscription.feedURL), ("htmlUrl", subscription.websiteURL),
        ]
        let written = attributes.compactMap { name, value in value.map { "\(name)=\"\(Entities.escape($0))\"" } }
        return "<outline type=\"rss\" \(written.joined(separator: " "))/>"
    }
}
