import Foundation

package let feedURL = "https://feeds.example/show.xml"

/// One entry of a feed. By default everything about it follows from its number.
package func episode(
    _ number: Int, guid: String? = nil, title: String? = nil, url: String? = nil, day: Int? = nil,
    notes: String = "Notes on moths",
    length: Int = 1, more: String = ""
) -> String {
    """
    <item><title>\(title ?? "Episode \(number)")</title><guid>\(guid ?? "g\(number)")</guid><description><![CDATA[\(notes)]]></description>
    <pubDate>\(Date(timeIntervalSince1970: 1_709_200_800 + Double(day ?? number) * 86_400).formatted(.iso8601))</pubDate>
    <enclosure url="\(url ?? "https://cdn.example/\(number).mp3")" type="audio/mpeg" length="\(length)"/>\(more)</item>
    """
}

package func feed(_ elements: String..., title: String = "Night Garden") -> Reply {
    .file("<rss \(namespaces)><channel><title>\(title)</title>\(elements.joined())</channel></rss>".utf8)
}

package func audio(seed: UInt64 = 0, count: Int = 20_000) -> [UInt8] {
    var random = SeededRandom(seed: seed)
    return [0xFF, 0xFB] + (2..<count).map { _ in UInt8(truncatingIfNeeded: random.next()) }
}

/// The start of a PNG file, which is all that Satchel looks at.
package func image(count: Int = 100, filledWith byte: UInt8 = 0) -> [UInt8] {
    [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A] + Array(repeating: byte, count: count - 8)
}

private let namespaces = """
    xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:podcast="https://podcastindex.org/namespace/1.0" \
    xmlns:psc="http://podlove.org/simple-chapters"
    """
