import Foundation
import SatchelBase
import SatchelModel

/// What one person did in another app.
package struct AppHistory: Sendable {
    package struct Show: Sendable {
        package var subscription: OPML.Subscription
        /// False for one that the person has left, or only tried.
        package var isFollowed = true
        package var username: String?
        package var password: String?
        /// What is about the show itself, such as its speed.
        package var marks: [Mark] = []
        package var episodes: [Entry] = []

        package init(_ subscription: OPML.Subscription) {
            self.subscription = subscription
        }
    }

    /// An episode or a book, as far as the app describes it, with what was done to it.
    package struct Entry: Codable, Equatable, Sendable {
        package var title: String
        package var guid: String?
        /// An episode's media URL, or a book's path below its library's folder.
        package var location: String?
        package var published: Date?
        package var durationSeconds: Double?
        package var marks: [Mark] = []

        package init(title: String?, guid: String? = nil, location: String?, published: Date? = nil) {
            self.title = FeedValues.title(title) ?? ""
            self.guid = guid?.trimmed.nonEmpty?.addressWithoutPassword
            self.location = location?.trimmed.nonEmpty?.addressWithoutPassword
            self.published = published?.wholeSeconds
        }
    }

    /// One thing that was done.
    package struct Mark: Codable, Equatable, Sendable {
        package let action: Action
        /// Nil if the app does not say when.
        package let at: Date?

        package init(_ action: Action, at: Date? = nil) {
            self.action = action
            self.at = at
        }

        /// Nil unless the seconds are a moment after the start.
        package static func position(_ seconds: Double?, at time: Date?) -> Mark? {
            guard let seconds, seconds > 0, seconds <= Double(Int32.max) else { return nil }
            return Mark(.position(seconds: seconds), at: time)
        }
    }

    package struct Playlist: Sendable {
        /// The same at every import. The episodes of one by hand name it in their marks.
        package let id: UUID
        package let name: String
        /// Its shows are given by their feeds' addresses.
        package var rule: EpisodeRule?
    }

    package let app: String
    package var shows: [Show] = []
    package var books: [Entry] = []
    package var playlists: [Playlist] = []
    /// What the app's file holds that cannot be brought, each with the reason.
    package var omissions: [Message] = []

    package init(app: String) {
        self.app = app
    }

    /// When the last dated thing was done. The file was made no earlier.
    package var latestTime: Date? {
        (shows.map(\.episodes) + [books]).joined().lazy.flatMap(\.marks).compactMap(\.at).max()
    }
}

extension UUID {
    /// The same for the same name, in every run, so that a second import makes nothing twice. It is no secret.
    package init(derivedFrom name: String) {
        // FNV-1a with 128 bits.
        var hash: UInt128 = 0x6C62_272E_07BB_0142_62B8_2175_6295_C58D
        for byte in name.utf8 { hash = (hash ^ UInt128(byte)) &* 0x100_0000_0000_0000_0000_013B }
        self.init(uuid: unsafeBitCast(hash.bigEndian, to: uuid_t.self))
    }
}
