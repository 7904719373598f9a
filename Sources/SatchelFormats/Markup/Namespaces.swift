/// Maps namespaces, in their many misspellings, to the prefix that everyone knows them by.
enum Namespaces {
    private static let prefixes: [(fragment: String, prefix: String)] = [
        ("itunes.com/dtds/podcast", "itunes"), ("search.yahoo.com/mrss", "media"), ("rssboard.org/media-rss", "media"),
        ("w3.org/2005/atom", "atom"), ("purl.org/rss/1.0/modules/content", "content"), ("purl.org/dc/", "dc"),
        ("podcastindex", "podcast"), ("podlove.org/simple-chapters", "psc"), ("youtube.com/xml/schemas", "yt"),
        ("schemas/play-podcasts", "googleplay"), ("w3.org/1999/xhtml", ""), ("backend.userland.com/rss", ""),
        ("harvard.edu/tech/rss", ""),
    ]

    /// The name by which `Element` knows an element.
    ///
    /// - Parameter plainNamespace: The document's own namespace, whose elements get no prefix.
    static func name(local: String, prefix: String?, namespace: String?, plainNamespace: String?) -> String {
        let usualPrefix = usualPrefix(for: namespace, written: prefix, plainNamespace: plainNamespace)
        return (usualPrefix.isEmpty ? local : "\(usualPrefix):\(local)").lowercased()
    }

    private static func usualPrefix(for namespace: String?, written: String?, plainNamespace: String?) -> String {
        guard let namespace = namespace?.lowercased() else { return written ?? "" }
        if namespace == plainNamespace?.lowercased() || namespace == "http://purl.org/rss/1.0/" { return "" }
        return prefixes.first { namespace.contains($0.fragment) }?.prefix ?? written ?? "foreign"
    }
}
