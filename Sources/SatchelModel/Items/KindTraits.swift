/// How items of one kind behave. `Item.Kind.traits` gives each kind its own.
package struct KindTraits: Sendable {
    package enum Opener: String, Encodable, Sendable {
        /// A list of the items that it holds.
        case list
        /// Satchel's own player.
        case player
        /// Its service's player.
        case embed
        case viewer
        case reader
        case map
    }

    package enum FileContent: Sendable {
        /// Audio or video.
        case media
        case image
        case book
    }

    /// What a device keeps in order to have it offline.
    package enum Offline: String, Encodable, Sendable {
        case asFile
        /// Its newest unplayed children.
        case asChildren
        /// It has no file, so knowing it is enough.
        case asRecord
    }

    package let opensIn: Opener
    /// What it holds, if it is a feed.
    package var childKind: Item.Kind?
    /// What its file must be. Nil if Satchel never keeps one.
    package var file: FileContent?
    /// Nil if it always needs a connection.
    package var offline: Offline?
    /// The changes that it takes, besides those that every kind does.
    package var changes: Capabilities = []

    /// Whether it can be in Up next.
    package var isQueued: Bool { changes.contains(.queueing) }
    /// Whether it can be in a playlist.
    package var isListed: Bool { changes.contains(.listing) }
    /// Whether it can be marked as played, watched or finished.
    package var canBeFinished: Bool { changes.contains(.finishing) }

    /// Groups of changes that make sense only for some kinds.
    package struct Capabilities: OptionSet, Sendable {
        package static let finishing = Capabilities(rawValue: 1 << 0)
        /// It has a position in time, and arrives in the Inbox.
        package static let playing = Capabilities(rawValue: 1 << 1)
        package static let queueing = Capabilities(rawValue: 1 << 2)
        /// It has sections, in which a place can be kept or a note be tied.
        package static let reading = Capabilities(rawValue: 1 << 3)
        package static let editing = Capabilities(rawValue: 1 << 4)
        package static let rules = Capabilities(rawValue: 1 << 5)
        package static let shorts = Capabilities(rawValue: 1 << 6)
        package static let checkingIn = Capabilities(rawValue: 1 << 7)
        /// The user can say how it, or what it holds, is played.
        package static let preferences = Capabilities(rawValue: 1 << 8)
        /// It can be in a playlist.
        package static let listing = Capabilities(rawValue: 1 << 9)

        package let rawValue: Int

        package init(rawValue: Int) {
            self.rawValue = rawValue
        }
    }
}

/// As `Web/model.d.ts` describes it.
extension KindTraits: Encodable {
    private enum CodingKeys: CodingKey {
        case opensIn, childKind, offline, isQueued, isListed, canBeFinished
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(opensIn, forKey: .opensIn)
        try fields.encodeIfPresent(childKind, forKey: .childKind)
        try fields.encodeIfPresent(offline, forKey: .offline)
        try fields.encode(isQueued, forKey: .isQueued)
        try fields.encode(isListed, forKey: .isListed)
        try fields.encode(canBeFinished, forKey: .canBeFinished)
    }
}
