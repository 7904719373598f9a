import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Something done to an episode, as the gpodder protocol tells of it.
package struct EpisodeAction: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Sendable, SQLConvertible {
        case new, download, play, delete
    }

    package var podcast: String
    package var episode: String
    package var guid: String?
    package var device: String?
    package var kind: Kind
    package var time: Date?
    /// Whole seconds, and only for `play`.
    package var started, position, total: Int?

    /// Apps stop a little short of the end, and a short episode's end is shorter.
    var isFinished: Bool {
        guard let position, let total else { return false }
        // AntennaPod's "mark as played" sends the length as every number, and so zeros if it knows none.
        guard total > 0 else { return position == 0 }
        return total - position <= min(30, total / 20)
    }

    var withoutPasswords: EpisodeAction {
        var copy = self
        copy.podcast = podcast.addressWithoutPassword
        copy.episode = episode.addressWithoutPassword
        copy.guid = guid?.addressWithoutPassword
        return copy
    }

    /// What it means for the library. Downloads and deletions are the device's own business.
    var effects: [Action] {
        if kind == .new { return [.played(false)] }
        guard let position else { return [] }
        let rest: [Action] = isFinished ? Action.markPlayed : position > 0 ? [.played(false), .dismiss] : []
        return [.position(seconds: Double(position))] + rest
    }
}

extension EpisodeAction {
    /// An action as an app sends it. Apps give up a whole sync at an error, so one about nothing is passed over.
    package struct Sent: Decodable {
        /// Nil if an address is blank, as that of an entry with no media is, or too long to be any episode's.
        package let action: EpisodeAction?

        package init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            let addresses: [String] = ["podcast", "episode"].compactMap { fields.optional($0) }
            let areUsable = addresses.allSatisfy { (1...EpisodeAction.textLimit).contains($0.trimmed.utf8.count) }
            action = areUsable ? try EpisodeAction(from: decoder) : nil
        }
    }
}

extension EpisodeAction: Codable {
    private static let textLimit = 8192

    private enum CodingKeys: CodingKey {
        case podcast, episode, guid, device, action, timestamp, started, position, total
    }

    /// Takes Nextcloud's spelling too: upper case, and -1 for a number that is missing.
    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func fault(_ key: CodingKeys) -> DecodingError {
            .dataCorruptedError(forKey: key, in: fields, debugDescription: "")
        }
        func text(_ key: CodingKeys) throws -> String? {
            let text = try fields.decodeIfPresent(String.self, forKey: key)?.trimmed.nonEmpty
            guard text?.utf8.count ?? 0 <= Self.textLimit else { throw fault(key) }
            return text
        }
        func seconds(_ key: CodingKeys) throws -> Int? {
            guard let number = try fields.decodeIfPresent(Double.self, forKey: key), number >= 0 else { return nil }
            guard let whole = Int32(exactly: number.rounded(.down)) else { throw fault(key) }
            return Int(whole)
        }
        guard let podcast = try text(.podcast) else { throw fault(.podcast) }
        guard let episode = try text(.episode) else { throw fault(.episode) }
        guard let kind = try text(.action).flatMap({ Kind(rawValue: $0.lowercased()) }) else { throw fault(.action) }
        self.init(podcast: podcast, episode: episode, guid: try text(.guid), device: try text(.device), kind: kind)
        time = try text(.timestamp).map { text in
            guard let time = Timestamp.parseISO8601(text)?.wholeSeconds else { throw fault(.timestamp) }
            return time
        }
        guard kind == .play, let position = try seconds(.position) else { return }
        (started, self.position, total) = (try seconds(.started), position, try seconds(.total))
    }

    /// gPodder turns down a whole reply for a zone after the time, or for numbers on anything but `play`.
    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(podcast, forKey: .podcast)
        try fields.encode(episode, forKey: .episode)
        try fields.encodeIfPresent(guid, forKey: .guid)
        try fields.encodeIfPresent(device, forKey: .device)
        try fields.encode(kind.rawValue, forKey: .action)
        try fields.encodeIfPresent(time.map { String($0.formatted(.iso8601).dropLast()) }, forKey: .timestamp)
        guard let position else { return }
        // AntennaPod ignores a position that lacks either of the others. A total that is not known must not end it.
        try fields.encode(started ?? 0, forKey: .started)
        try fields.encode(position, forKey: .position)
        let knownTotal = isFinished ? total : total.flatMap { $0 > 0 ? $0 : nil }
        try fields.encode(knownTotal ?? min(position + 3600, Int(Int32.max)), forKey: .total)
    }
}
