import Foundation
import SatchelModel

/// Something that a person did. It is applied once, however often and in whatever order it arrives.
package struct Change: Equatable, Sendable {
    package enum Status: String, Encodable, Sendable {
        case applied
        case duplicate
        /// A later change to the same field had arrived first.
        case stale
        case rejected
    }

    package let id: UUID
    /// When the person acted.
    package var at: Date
    /// Empty for a check-in, which makes its own.
    package let item: String
    package let action: Action

    package init(id: UUID = UUID(), at: Date, item: String, action: Action) {
        self.id = id
        self.at = at
        self.item = item
        self.action = action
    }
}

/// What a change does to its item.
package enum Action: Equatable, Sendable {
    case tag(Tag)
    case untag(Tag)
    case position(seconds: Double)
    case played(Bool)
    /// Puts it in Up next, which is in ascending order of rank. With no rank it goes last.
    case queue(rank: Double?)
    case unqueue
    /// Takes it out of the Inbox.
    case dismiss
    case undismiss
    case remove
    case restore
    /// For a show.
    case rules(DownloadRules)
    /// For a channel.
    case hideShorts(Bool)
    /// For a book.
    indirect case location(BookLocation)
    indirect case edit(BookEdits)
    /// Writes a note, or with no content deletes it.
    indirect case note(id: String, NoteContent?)
    /// Makes a place. Later changes may name it by this change's id, before the server has given it its own.
    indirect case checkin(PlaceEdit)
    /// For a place. Each of its fields competes by itself.
    indirect case correct(PlaceEdit)

    /// Changes compete only with others to the same field.
    var field: String {
        switch self {
        case .tag(let tag), .untag(let tag): "tag:\(tag.key)"
        case .position: "position"
        case .played: "played"
        case .queue, .unqueue: "queue"
        case .dismiss, .undismiss: "inbox"
        case .remove, .restore: "removed"
        case .rules: "rules"
        case .hideShorts: "shorts"
        case .location: "location"
        case .edit: "edit"
        case .note(let id, _): "note:" + id
        case .checkin: "checkin"
        case .correct: "place"
        }
    }

    /// What marking something as played, watched or finished does.
    package static let markPlayed: [Action] = [.played(true), .unqueue]

    /// The rank of what is queued with none. The time puts it last, in the same order whenever the change arrives.
    static func lastRank(atMicroseconds time: Int64) -> Double { Double(time) / 1e6 }

    /// Whether it makes sense for an item of this kind. Any other change is rejected.
    package func applies(to kind: Item.Kind) -> Bool {
        switch self {
        case .tag, .untag, .remove, .restore: true
        // Marking as played sends both, whatever the kind.
        case .played, .unqueue: [.episode, .video, .book].contains(kind)
        case .position, .dismiss, .undismiss: kind == .episode || kind == .video
        case .queue: kind == .episode
        case .rules: kind == .show
        case .hideShorts: kind == .channel
        case .location, .edit: kind == .book
        case .note(_, let content): kind == .book || content?.section == nil && content?.offset == nil
        case .checkin, .correct: kind == .place
        }
    }

    /// What the user has written, for search.
    var words: String? {
        switch self {
        case .edit(let edits): edits.words
        case .note(_, let content): content?.words
        default: nil
        }
    }

    /// The id of the picture that it attaches.
    var picture: String? {
        switch self {
        case .edit(let edits): edits.cover
        case .note(_, let content): content?.picture
        case .checkin(let edit), .correct(let edit): edit.picture
        default: nil
        }
    }
}

/// The JSON that clients send, and that the log stores: a `type` beside that type's fields.
extension Action: Codable {
    private enum CodingKeys: CodingKey {
        case type, tag, seconds, rank, note, id
    }

    private static let withoutFields: [String: Action] = [
        "played": .played(true), "unplayed": .played(false), "unqueue": .unqueue, "dismiss": .dismiss,
        "undismiss": .undismiss, "remove": .remove, "restore": .restore, "hideShorts": .hideShorts(true),
        "showShorts": .hideShorts(false),
    ]

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        let type = try fields.decode(String.self, forKey: .type)
        switch type {
        case "tag", "untag":
            let tag = try Tag(validating: fields.decode(String.self, forKey: .tag))
            self = type == "tag" ? .tag(tag) : .untag(tag)
        case "position":
            let seconds = try fields.decode(Double.self, forKey: .seconds)
            guard (0...Double(Int32.max)).contains(seconds) else {
                throw LibraryError.invalid("seconds is out of range")
            }
            self = .position(seconds: seconds)
        case "queue":
            self = .queue(rank: try fields.decodeIfPresent(Double.self, forKey: .rank))
        case "rules":
            self = .rules(try DownloadRules(from: decoder).validated())
        case "location":
            self = .location(try BookLocation(from: decoder).validated())
        case "edit":
            self = .edit(try BookEdits(from: decoder).validated())
        case "note", "unnote":
            // A new note takes its change's id, so that a device can edit it before the server has seen it.
            let key: CodingKeys = fields.contains(.note) || type == "unnote" ? .note : .id
            guard let id = UUID(uuidString: try fields.decode(String.self, forKey: key)) else {
                throw LibraryError.invalid("note is not a UUID")
            }
            self = .note(
                id: id.uuidString.lowercased(), type == "note" ? try NoteContent(from: decoder).validated() : nil)
        case "checkin":
            let place = try PlaceEdit(from: decoder)
            guard place.fields.contains(.title) else { throw PlaceFault("title", "is missing") }
            self = .checkin(place)
        case "correct":
            self = .correct(try PlaceEdit(from: decoder))
        default:
            guard let action = Self.withoutFields[type] else { throw LibraryError.invalid("the type is unknown") }
            self = action
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        switch self {
        case .tag(let tag), .untag(let tag):
            try fields.encode(self == .tag(tag) ? "tag" : "untag", forKey: .type)
            try fields.encode(tag.key, forKey: .tag)
        case .position(let seconds):
            try fields.encode("position", forKey: .type)
            try fields.encode(seconds, forKey: .seconds)
        case .queue(let rank):
            try fields.encode("queue", forKey: .type)
            try fields.encodeIfPresent(rank, forKey: .rank)
        case .rules(let rules):
            try fields.encode("rules", forKey: .type)
            try rules.encode(to: encoder)
        case .location(let location):
            try fields.encode("location", forKey: .type)
            try location.encode(to: encoder)
        case .edit(let edits):
            try fields.encode("edit", forKey: .type)
            try edits.encode(to: encoder)
        case .note(let id, let content):
            try fields.encode(content == nil ? "unnote" : "note", forKey: .type)
            try fields.encode(id, forKey: .note)
            try content?.encode(to: encoder)
        case .checkin(let edit), .correct(let edit):
            try fields.encode(self == .checkin(edit) ? "checkin" : "correct", forKey: .type)
            try edit.encode(to: encoder)
        default:
            try fields.encode(Self.withoutFields.first { $0.value == self }?.key, forKey: .type)
        }
    }
}

extension DownloadRules {
    package func validated() throws -> DownloadRules {
        guard (0...100).contains(fetchNewest) else { throw LibraryError.invalid("fetchNewest is from 0 to 100") }
        return self
    }
}

extension Tag {
    package init(validating name: String) throws {
        guard let tag = Tag(name) else {
            throw LibraryError.invalid("a tag must not be blank or longer than \(Tag.maximumLength) characters")
        }
        self = tag
    }
}

extension Item.Kind {
    /// Whether it can be marked as played, watched or finished.
    package var canBePlayed: Bool { Action.markPlayed.allSatisfy { $0.applies(to: self) } }
}
