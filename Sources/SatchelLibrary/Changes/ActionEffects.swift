import SQLite
import SatchelModel

/// What each action does to the stored state, once `ChangeWriter` has found that it wins.
///
/// `Web/offline/effects.js` does the same on a device, and both run the cases in `Tests/Cases`.
struct ActionEffects {
    let db: Connection
    let user: User

    private var items: UserItemStore { UserItemStore(db: db, userID: user.id) }
    private var lists: ListStore { ListStore(db: db, userID: user.id) }
    private var playlists: PlaylistStore { PlaylistStore(db: db, userID: user.id) }
    private var preferences: PreferenceStore { PreferenceStore(db: db, userID: user.id) }
    private var passages: PassageStore { PassageStore(db: db) }

    /// - Parameter time: When it was done, in microseconds.
    func apply(_ action: Action, on key: ItemKey, at time: Int64) throws {
        try write(action, on: key, at: time)
        switch action {
        case .position, .played, .putAway, .dismiss, .undismiss:
            for copy in try VideoCopies(db: db).others(of: key, for: user) { try write(action, on: copy, at: time) }
        default: break
        }
    }

    private func write(_ action: Action, on key: ItemKey, at time: Int64) throws {
        switch action {
        case .tag(let tag): try add(tag, to: key)
        case .untag(let tag): try remove(tag, from: key)
        case .position(let seconds): try items.setPosition(seconds, at: time, of: key)
        // The history is read from the log.
        case .listened: break
        case .putAway(let isAway): try items.setPutAway(at: isAway ? time : nil, key)
        case .played(let isPlayed): try items.setPlayed(isPlayed, key)
        case .queue(let rank): try lists.setRank(rank, of: key, in: .upNext)
        case .unqueue: try lists.setRank(nil, of: key, in: .upNext)
        case .playlist(let id, let edit): try playlists.edit(id, with: edit)
        case .deletePlaylist(let id, let isDeleted): try playlists.setDeleted(isDeleted, id)
        case .addToPlaylist(let id, let rank):
            if id == .watchLater { try playlists.create(id, named: "") }
            try lists.setRank(rank, of: key, in: id)
        case .removeFromPlaylist(let id): try lists.setRank(nil, of: key, in: id)
        case .dismiss: try items.setInInbox(false, key)
        case .undismiss: try items.setInInbox(true, key)
        case .remove: try setRemoved(true, key)
        case .restore: try setRemoved(false, key)
        case .rules(let rules): try items.setRules(rules, of: key)
        case .preferences(let edit): try preferences.edit(key, with: edit)
        case .defaults(let edit): try preferences.editDefaults(edit)
        case .hideShorts(let isHidden): try items.setHidesShorts(isHidden, of: key)
        case .location(let location): try items.setLocation(location, at: time, of: key)
        case .edit(let edits):
            try items.setEdits(edits, of: key)
            try passages.replace(action.field, with: action.words, of: key, for: user)
        case .rate(let rating): try items.setRating(rating, of: key)
        case .pair(let audiobook): try items.setPair(audiobook, of: key)
        case .share(let offer): try ShareStore(db: db).send(key, by: user, as: offer, at: time)
        case .note: try passages.replace(action.field, with: action.words, of: key, for: user)
        // The place was made before its change could be logged.
        case .checkin: break
        case .correct(let edit): try PlaceStore(db: db).edit(key, with: edit, by: user)
        }
        switch action {
        case .position, .queue, .undismiss: try TranscriptStore(db: db).requestPublishers(of: key)
        case .played(true): try TranscriptStore(db: db).requestPublishers(of: key, isUrgent: false)
        default: break
        }
    }

    private func add(_ tag: Tag, to key: ItemKey) throws {
        try db.run(
            """
            INSERT OR IGNORE INTO item_tag SELECT user_id, item_id, \(tag), sort_key FROM user_item
            WHERE item_id = \(key) AND user_id = \(user.id)
            """)
    }

    private func remove(_ tag: Tag, from key: ItemKey) throws {
        try db.run("DELETE FROM item_tag WHERE item_id = \(key) AND user_id = \(user.id) AND tag = \(tag)")
    }

    /// A place is deleted for everyone.
    private func setRemoved(_ isRemoved: Bool, _ key: ItemKey) throws {
        if try db.exists("SELECT 1 FROM place WHERE item_id = \(key)") {
            return try PlaceStore(db: db).setDeleted(isRemoved, key)
        }
        try items.setRemoved(isRemoved, key)
        try items.setChildrenRemoved(isRemoved, of: key)
    }
}
