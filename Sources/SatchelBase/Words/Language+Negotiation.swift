extension Language {
    /// The best of `languages` for an `Accept-Language` header (RFC 9110, 12.5.4), or else English.
    package static func negotiate(_ header: String?, among languages: [Language]) -> Language {
        var best = english
        var bestWeight = 0.0
        for entry in (header ?? "").utf8.split(separator: UInt8(ascii: ",")) {
            let fields = entry.split(separator: UInt8(ascii: ";")).map {
                String(decoding: $0, as: UTF8.self).trimmed.lowercased()
            }
            let weight = fields.first { $0.hasPrefix("q=") }.map { Double($0.dropFirst(2)) ?? 0 } ?? 1
            guard weight > bestWeight, let tag = fields.first, let match = closest(to: tag, among: languages) else {
                continue
            }
            best = match
            bestWeight = weight
            if weight >= 1 { break }
        }
        return best
    }

    /// For `pt-br`: that itself, then `pt`, then any other Portuguese. Nobody gets the pseudo-language by accident.
    package static func closest(to tag: String, among languages: [Language]) -> Language? {
        if let exact = languages.first(where: { $0.tag.lowercased() == tag }) { return exact }
        let primary = tag.prefix { $0 != "-" }
        let related = languages.filter { $0 !== pseudo && $0.tag.prefix { $0 != "-" } == primary }
        return related.first { $0.tag == primary } ?? related.first
    }
}
