import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// The fields by which an episode is recognised.
struct EpisodeIdentity: Hashable, Sendable {
    var guid: String?
    var media: String?
    var title: String
    var published: Date?
}

extension EpisodeIdentity {
    init(_ item: Item) {
        self.init(guid: item.guid, link: item.mediaURL ?? item.url, title: item.title, published: item.published)
    }

    /// Passwords do not count, since an export and a removed feed have none.
    init(guid: String?, link: String?, title: String, published: Date?) {
        self.init(
            guid: guid?.addressWithoutPassword, media: link?.addressWithoutPassword, title: title, published: published)
    }
}

/// Recognises episodes although publishers change their GUIDs, URLs, titles and dates.
///
/// A change to these rules can double every episode in people's libraries; the tests pin them.
enum EpisodeMatching {
    private typealias Rule = @Sendable (EpisodeIdentity) -> [String?]

    private static let guidAndMedia: Rule = { [$0.guid, $0.media] }
    private static let guidAndTitle: Rule = { [$0.guid, $0.title] }
    private static let mediaAndTitle: Rule = { [$0.media, $0.title] }

    /// Strongest first. No field counts alone, because some feeds give every episode the same GUID, URL or title.
    private static let rules: [Rule] = [
        { [$0.guid ?? "", $0.media, $0.title, $0.time ?? ""] }, guidAndMedia, guidAndTitle, { [$0.guid, $0.time] },
        { [$0.guid, $0.mediaFile] },
        mediaAndTitle, { [$0.title, $0.time] }, { [$0.media, $0.time] },
    ]

    /// For each incoming episode, the index of the stored one that it is, if any. No stored one is used twice.
    static func match(_ incoming: [EpisodeIdentity], to stored: [EpisodeIdentity]) -> [Int?] {
        var matches = [Int?](repeating: nil, count: incoming.count)
        var unclaimed = Array(stored.indices)
        for rule in rules where !unclaimed.isEmpty && matches.contains(nil) {
            var candidates = Dictionary(grouping: unclaimed) { key(rule, stored[$0]) }
            for index in incoming.indices where matches[index] == nil {
                if let key = key(rule, incoming[index]) { matches[index] = candidates[key]?.popLast() }
            }
            unclaimed = candidates.values.joined().sorted()
        }
        return matches
    }

    /// The indices that are left when the repeats within one feed are dropped.
    static func distinct(_ episodes: [EpisodeIdentity]) -> [Int] {
        var seen: [Set<[String]>] = [[], []]
        return episodes.indices.filter { index in
            let episode = episodes[index]
            let keys =
                episode.guid == nil
                ? [key({ mediaAndTitle($0) + [$0.time ?? ""] }, episode)]
                : [key(guidAndMedia, episode), key(guidAndTitle, episode)]
            let novelties = keys.enumerated().map { slot, key in key.map { seen[slot].insert($0).inserted } ?? true }
            return !novelties.contains(false)
        }
    }

    /// Nil when the episode lacks a field that the rule needs.
    private static func key(_ rule: Rule, _ episode: EpisodeIdentity) -> [String]? {
        let fields = rule(episode)
        return fields.contains(nil) ? nil : fields.compactMap { $0 }
    }
}

extension EpisodeIdentity {
    /// The media URL without its expiring token, if the path alone names a file.
    fileprivate var mediaFile: String? {
        media.map { WebAddress($0) }.flatMap {
            Enclosure.fileExtensions.contains($0.pathExtension ?? "") ? $0.path : nil
        }
    }

    fileprivate var time: String? { published.map { String($0.microseconds) } }
}
