import Foundation
import SatchelBase
import SatchelFormats

extension AppHistory.Entry {
    var identity: EpisodeIdentity { EpisodeIdentity(guid: guid, media: location, title: title, published: published) }
}

/// Finds the episodes that another app names. It may have seen them years ago, and may know no GUID.
enum HistoryMatching {
    private typealias Key = (EpisodeIdentity) -> String?

    /// Further apart than this, two episodes of one title are a rerun, or from different seasons.
    private static let greatestShift: TimeInterval = 3 * 86_400

    /// For each entry, the index of the stored episode that it is, if any.
    static func match(_ entries: [AppHistory.Entry], to stored: [EpisodeIdentity]) -> [Int?] {
        let incoming = entries.map(\.identity)
        var matches = [Int?](repeating: nil, count: incoming.count)
        match(incoming, to: stored, by: \.guid, filling: &matches)
        match(incoming, to: stored, by: { $0.media.map(withoutScheme) }, filling: &matches)

        let unmatched = matches.indices.filter { matches[$0] == nil }
        let unclaimed = Set(stored.indices).subtracting(matches.compactMap { $0 }).sorted()
        let found = EpisodeMatching.match(unmatched.map { incoming[$0] }, to: unclaimed.map { stored[$0] })
        for case let (index, position?) in zip(unmatched, found) { matches[index] = unclaimed[position] }

        // Tokens and trackers come and go in addresses, and publishers move dates a little when they change hosts.
        match(incoming, to: stored, by: { titled($0, $0.media.flatMap(fileName)) }, filling: &matches)
        match(incoming, to: stored, by: { titled($0, $0.published.map(day)) }, filling: &matches)
        match(incoming, to: stored, by: { $0.media.flatMap(ending) }, filling: &matches)
        match(incoming, to: stored, by: { titled($0, "") }, filling: &matches) { old, new in
            abs(old.published.flatMap { new.published?.timeIntervalSince($0) } ?? .infinity) <= greatestShift
        }
        return matches
    }

    /// A key counts only if just one episode has it on either side, since some feeds give all the same GUID or file.
    private static func match(
        _ incoming: [EpisodeIdentity], to stored: [EpisodeIdentity], by key: Key, filling matches: inout [Int?],
        where isPlausible: (EpisodeIdentity, EpisodeIdentity) -> Bool = { _, _ in true }
    ) {
        guard zip(incoming, matches).contains(where: { $1 == nil && key($0) != nil }) else { return }
        let candidates = Dictionary(grouping: stored.indices) { key(stored[$0]) }
        let claimed = Set(matches)
        for case let (key?, indices) in Dictionary(grouping: incoming.indices, by: { key(incoming[$0]) }) {
            guard indices.count == 1, matches[indices[0]] == nil, let found = candidates[key], found.count == 1,
                !claimed.contains(found[0]), isPlausible(incoming[indices[0]], stored[found[0]])
            else { continue }
            matches[indices[0]] = found[0]
        }
    }

    private static func withoutScheme(_ url: String) -> String {
        String(Substring(url.utf8.drop { $0 != UInt8(ascii: ":") })).percentDecoded
    }

    /// The file and its folder, which a tracker's prefix leaves as they are. Nil unless the path alone names a file.
    private static func ending(_ url: String) -> String? {
        let address = WebAddress(url)
        let steps = (address.host + address.path.percentDecoded).split(separator: "/")
        return fileName(url).map { _ in steps.suffix(2).joined(separator: "/") }
    }

    private static func fileName(_ url: String) -> String? {
        let address = WebAddress(url)
        guard Enclosure.fileExtensions.contains(address.pathExtension ?? "") else { return nil }
        return File.name(of: address.path).percentDecoded
    }

    private static func titled(_ episode: EpisodeIdentity, _ detail: String?) -> String? {
        detail.map { episode.title.folded.filter { $0.isLetter || $0.isNumber } + "\n" + $0 }
    }

    private static func day(of date: Date) -> String { String((date.timeIntervalSince1970 / 86_400).rounded(.down)) }
}
