import Foundation
import SatchelBase

/// What a change does to its item.
package enum Action: Equatable, Sendable {
    case tag(Tag)
    case untag(Tag)
    case position(seconds: Double)
    /// These add up, and so never compete.
    indirect case listened(Listen)
    /// Takes it off Home's Continue, until it has a new position.
    case putAway(Bool)
    case played(Bool)
    /// Puts it in Up next, which is in ascending order of rank. With no rank it goes last.
    case queue(rank: Double?)
    case unqueue
    /// Makes the playlist that has this change's id, or edits another. Its name and its rule compete apart.
    indirect case playlist(ListID, PlaylistEdit)
    /// Deletes a playlist, or brings it back.
    case deletePlaylist(ListID, Bool)
    /// As for Up next.
    indirect case addToPlaylist(ListID, rank: Double?)
    case removeFromPlaylist(ListID)
    /// Takes it out of the Inbox.
    case dismiss
    case undismiss
    case remove
    case restore
    case rules(DownloadRules)
    /// Each field competes by itself.
    indirect case preferences(PreferencesEdit)
    /// The same for what holds where a show has no preference. It is about no item.
    indirect case defaults(PreferencesEdit)
    case hideShorts(Bool)
    indirect case location(BookLocation)
    indirect case edit(BookEdits)
    /// From 0 to 10. With none, the book has its own again.
    case rate(Double?)
    /// Pairs a book with the audiobook that has this id, or with none.
    case pair(audiobook: String?)
    /// Puts it into the Inbox of someone else in the household.
    indirect case share(ShareOffer)
    /// Writes a note, or with no content deletes it.
    indirect case note(id: String, NoteContent?)
    /// Makes a place. Later changes may name it by this change's id, before the server has given it its own.
    indirect case checkin(PlaceEdit)
    /// Each of the place's fields competes by itself.
    indirect case correct(PlaceEdit)

    /// What marking something as played, watched or finished does, wherever it is done.
    package static let markPlayed: [Action] = [.played(true), .unqueue]

    /// Changes compete only with others to the same field.
    package var field: String { definition.field }
    /// What the user has written, for search.
    package var words: String? { definition.words }
    /// The id of the picture that it attaches.
    package var picture: String? { definition.picture }

    /// The playlist that it is about.
    package var playlist: ListID? { definition.playlist }

    /// False for a check-in, which makes its own, and for what is about the user or a playlist alone.
    package var takesItem: Bool {
        switch self {
        case .checkin, .defaults, .playlist, .deletePlaylist: false
        default: true
        }
    }

    /// Whether it makes sense for an item of this kind. Any other change is rejected.
    package func applies(to kind: Item.Kind) -> Bool {
        kind.traits.changes.isSuperset(of: definition.needs)
    }
}

extension Action {
    /// Its `type` in JSON.
    private enum Name: String {
        case tag, untag, position, played, unplayed, queue, unqueue, dismiss, undismiss, remove, restore
        case rules, preferences, defaults, hideShorts, showShorts, location, edit, note, unnote, checkin, correct
        case listened, putAway, putBack, playlist, deletePlaylist, restorePlaylist, addToPlaylist, removeFromPlaylist
        case rate, pair, share
    }

    private struct Definition {
        let name: Name
        let field: String
        /// What an item's kind must be capable of.
        var needs: KindTraits.Capabilities = []
        /// Objects whose fields stand beside `type` in JSON.
        var payload: [any Encodable] = []
        var words: String?
        var picture: String?
        var playlist: ListID?
    }

    private var definition: Definition {
        switch self {
        case .tag(let tag):
            Definition(name: .tag, field: "tag:" + tag.key, payload: [["tag": tag.key]])
        case .untag(let tag):
            Definition(name: .untag, field: "tag:" + tag.key, payload: [["tag": tag.key]])
        case .position(let seconds):
            Definition(name: .position, field: "position", needs: .playing, payload: [["seconds": seconds]])
        case .listened(let listen):
            Definition(name: .listened, field: "listened", needs: .playing, payload: [listen])
        case .putAway(let isAway):
            Definition(name: isAway ? .putAway : .putBack, field: "away", needs: .playing)
        case .played(let isPlayed):
            Definition(name: isPlayed ? .played : .unplayed, field: "played", needs: .finishing)
        case .queue(let rank):
            Definition(name: .queue, field: "queue", needs: .queueing, payload: rank.map { [["rank": $0]] } ?? [])
        case .unqueue:
            // It is part of `markPlayed`, whatever the kind.
            Definition(name: .unqueue, field: "queue", needs: .finishing)
        case .playlist(let id, let edit):
            Definition(name: .playlist, field: "playlist:" + id.rawValue, payload: [edit], playlist: id)
        case .deletePlaylist(let id, let isDeleted):
            Definition(
                name: isDeleted ? .deletePlaylist : .restorePlaylist, field: "deleted:" + id.rawValue, playlist: id)
        case .addToPlaylist(let id, let rank):
            Definition(
                name: .addToPlaylist, field: "entry:" + id.rawValue, needs: .listing,
                payload: rank.map { [["rank": $0]] } ?? [], playlist: id)
        case .removeFromPlaylist(let id):
            Definition(name: .removeFromPlaylist, field: "entry:" + id.rawValue, needs: .listing, playlist: id)
        case .dismiss:
            Definition(name: .dismiss, field: "inbox", needs: .playing)
        case .undismiss:
            Definition(name: .undismiss, field: "inbox", needs: .playing)
        case .remove:
            Definition(name: .remove, field: "removed")
        case .restore:
            Definition(name: .restore, field: "removed")
        case .rules(let rules):
            Definition(name: .rules, field: "rules", needs: .rules, payload: [rules])
        case .preferences(let edit):
            Definition(name: .preferences, field: "preferences", needs: .preferences, payload: [edit])
        case .defaults(let edit):
            Definition(name: .defaults, field: "preferences", payload: [edit])
        case .hideShorts(let isHidden):
            Definition(name: isHidden ? .hideShorts : .showShorts, field: "shorts", needs: .shorts)
        case .location(let location):
            Definition(name: .location, field: "location", needs: .reading, payload: [location])
        case .edit(let edits):
            Definition(
                name: .edit, field: "edit", needs: .editing, payload: [edits], words: edits.words, picture: edits.cover)
        case .rate(let rating):
            Definition(name: .rate, field: "rating", needs: .editing, payload: rating.map { [["rating": $0]] } ?? [])
        case .pair(let id):
            Definition(name: .pair, field: "pair", needs: .reading, payload: id.map { [["audiobook": $0]] } ?? [])
        case .share(let offer):
            Definition(name: .share, field: "share:" + offer.to.lowercased(), needs: offer.needs, payload: [offer])
        case .note(let id, let content?):
            Definition(
                name: .note, field: "note:" + id, needs: content.needs,
                payload: [["note": id], content], words: content.words, picture: content.picture)
        case .note(let id, nil):
            Definition(name: .unnote, field: "note:" + id, payload: [["note": id]])
        case .checkin(let edit):
            Definition(name: .checkin, field: "checkin", needs: .checkingIn, payload: [edit], picture: edit.picture)
        case .correct(let edit):
            Definition(name: .correct, field: "place", needs: .checkingIn, payload: [edit], picture: edit.picture)
        }
    }
}

/// The JSON that clients send, and that the log stores: a `type` beside that type's fields.
extension Action: Codable {
    private enum CodingKeys: CodingKey {
        case type, tag, seconds, rank, rating, note, playlist, audiobook, id
    }

    private typealias Fields = KeyedDecodingContainer<CodingKeys>

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        guard let name = Name(rawValue: try fields.decode(String.self, forKey: .type)) else {
            throw InvalidField(Message("the type is unknown"))
        }
        self =
            switch name {
            case .tag: .tag(try fields.decode(Tag.self, forKey: .tag))
            case .untag: .untag(try fields.decode(Tag.self, forKey: .tag))
            case .position: .position(seconds: try Self.seconds(in: fields))
            case .listened: .listened(try Listen(from: decoder).validated())
            case .putAway: .putAway(true)
            case .putBack: .putAway(false)
            case .played: .played(true)
            case .unplayed: .played(false)
            case .queue: .queue(rank: try fields.decodeIfPresent(Double.self, forKey: .rank))
            case .unqueue: .unqueue
            case .playlist:
                .playlist(
                    try Self.playlistID(at: fields.contains(.playlist) ? .playlist : .id, in: fields),
                    try PlaylistEdit(from: decoder))
            case .deletePlaylist: .deletePlaylist(try Self.playlistID(in: fields), true)
            case .restorePlaylist: .deletePlaylist(try Self.playlistID(in: fields), false)
            case .addToPlaylist:
                .addToPlaylist(
                    try Self.playlistID(in: fields), rank: try fields.decodeIfPresent(Double.self, forKey: .rank))
            case .removeFromPlaylist: .removeFromPlaylist(try Self.playlistID(in: fields))
            case .dismiss: .dismiss
            case .undismiss: .undismiss
            case .remove: .remove
            case .restore: .restore
            case .rules: .rules(try DownloadRules(from: decoder).validated())
            case .preferences: .preferences(try PreferencesEdit(from: decoder))
            case .defaults: .defaults(try PreferencesEdit(from: decoder))
            case .hideShorts: .hideShorts(true)
            case .showShorts: .hideShorts(false)
            case .location: .location(try BookLocation(from: decoder).validated())
            case .edit: .edit(try BookEdits(from: decoder).validated())
            case .rate: .rate(try Self.rating(in: fields))
            case .pair: .pair(audiobook: try fields.decodeIfPresent(String.self, forKey: .audiobook))
            case .share: .share(try ShareOffer(from: decoder).validated())
            // A new note takes its change's id, so that a device can edit it before the server has seen it.
            case .note:
                .note(
                    id: try Self.noteID(at: fields.contains(.note) ? .note : .id, in: fields),
                    try NoteContent(from: decoder).validated())
            case .unnote: .note(id: try Self.noteID(at: .note, in: fields), nil)
            case .checkin: .checkin(try PlaceEdit(from: decoder).requiringTitle())
            case .correct: .correct(try PlaceEdit(from: decoder))
            }
    }

    package func encode(to encoder: any Encoder) throws {
        let definition = definition
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(definition.name.rawValue, forKey: .type)
        try fields.encodeIfPresent(definition.playlist, forKey: .playlist)
        for part in definition.payload { try part.encode(to: encoder) }
    }

    private static func seconds(in fields: Fields) throws -> Double {
        try checked(seconds: fields.decode(Double.self, forKey: .seconds))
    }

    private static func rating(in fields: Fields) throws -> Double? {
        let rating = try fields.decodeIfPresent(Double.self, forKey: .rating)
        guard BookDetails.ratings.contains(rating ?? 0) else {
            throw InvalidField(Message("{field} is out of range", ["field": "rating"]))
        }
        return rating
    }

    /// A moment in a recording.
    static func checked(seconds: Double) throws -> Double {
        guard (0...Double(Int32.max)).contains(seconds) else {
            throw InvalidField(Message("{field} is out of range", ["field": "seconds"]))
        }
        return seconds
    }

    private static func playlistID(at key: CodingKeys = .playlist, in fields: Fields) throws -> ListID {
        try ListID(playlist: fields.decode(String.self, forKey: key))
    }

    private static func noteID(at key: CodingKeys, in fields: Fields) throws -> String {
        guard let id = UUID(uuidString: try fields.decode(String.self, forKey: key)) else {
            throw InvalidField(Message("{field} is not a UUID", ["field": "note"]))
        }
        return id.uuidString.lowercased()
    }
}
