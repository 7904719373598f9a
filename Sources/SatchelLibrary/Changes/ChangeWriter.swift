import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Logs changes and gives them their effect, inside a transaction. For each field the latest change wins.
struct ChangeWriter {
    /// Orders changes: by time, then by id.
    private typealias Stamp = (at: Int64, id: String)

    let db: Connection
    let user: User
    let now: Date

    /// For someone who has not signed in: the name that they gave, if any.
    var anonymousNames: [String]?

    /// A removed item still takes changes, so that the result is the same in any order of arrival.
    ///
    /// Throws a `LibraryError`, having written nothing, if the change is to be rejected.
    func apply(_ change: Change) throws -> Change.Status {
        let id = change.id.uuidString.lowercased()
        if try db.exists("SELECT 1 FROM change WHERE user_id = \(user.id) AND id = \(id)") {
            // A device uploads a change's photo each time that it sends the change.
            try notePicture(of: change.action)
            return .duplicate
        }
        let at = possible(change.at)
        if case .playlist(let playlist, let edit) = change.action, change.makesSomething {
            try PlaylistStore(db: db, userID: user.id).create(playlist, named: edit.name)
        }
        let key: ItemKey? =
            switch change.action {
            case .checkin(let place): try create(place, id: id, at: at)
            case .defaults, .playlist, .deletePlaylist: ChangeLog.noItem
            default: try db.locate(change.item, for: user)?.key
            }
        guard let key else { throw LibraryError.noSuchItem(change.item) }
        return try record(change.action, on: key, stamp: (at.microseconds, id), among: rivals(change.action, on: key))
    }

    /// For what an app did at some time, which has no id of its own.
    func apply(_ action: Action, on key: ItemKey, madeAt time: Date) throws {
        _ = try record(
            action, on: key, stamp: (possible(time).microseconds, newID()),
            among: rivals(action, on: key))
    }

    /// What is done here and now always takes effect, even if the clock has been set back.
    func perform(_ action: Action, on key: ItemKey) throws {
        guard action.takesItem else { throw LibraryError.invalid(Message("this change takes no item")) }
        let rivals = try rivals(action, on: key)
        let earliest = try latest(action.field, of: key, among: rivals).map { $0.at + 1 } ?? .min
        let stamp = (max(now.microseconds, earliest), newID())
        _ = try record(action, on: key, stamp: stamp, among: rivals)
    }

    /// For what a file or a catalog says, such as its tags. It is dated in the first second of 1970, so that whatever a
    /// person has done or will do to the same field wins.
    @discardableResult
    func suggest(_ action: Action, on key: ItemKey) throws -> Change.Status {
        let last = try lastChange(to: action.field, of: key, before: Date(timeIntervalSince1970: 1))
        guard last?.action != action else { return .duplicate }
        let stamp = ((last?.at.microseconds ?? 0) + 1, newID())
        return try record(action, on: key, stamp: stamp, among: "\(user.id)")
    }

    /// The user's latest change to a field.
    func lastChange(to field: String, of key: ItemKey, before limit: Date = .distantFuture) throws -> (
        at: Date, action: Action
    )? {
        try db.first(
            """
            SELECT at, action FROM change
            WHERE user_id = \(user.id) AND item_id = \(key) AND field = \(field) AND at < \(limit)
            ORDER BY at DESC, id DESC LIMIT 1
            """
        ) { (at: try $0.next(), action: try PackedColumn.decode($0.next())) }
    }

    /// Returns whether the user had removed it.
    func restoreIfRemoved(_ key: ItemKey) throws -> Bool {
        guard try !db.isSubscribed(user, to: key) else { return false }
        try perform(.restore, on: key)
        return true
    }

    /// Hands an item's history to another item, where it competes with that item's own.
    func transferHistory(from old: ItemKey, to new: ItemKey, except excluded: String? = nil) throws {
        try ListeningHistory.transfer(from: old, to: new, of: user, in: db)
        let mine: SQL = "user_id = \(user.id) AND field IS NOT \(excluded) AND NOT \(ChangeLog.isShare)"
        guard try db.run("UPDATE change SET item_id = \(new) WHERE item_id = \(old) AND \(mine)") > 0 else { return }
        let history = try db.all("SELECT action, at FROM change WHERE item_id = \(new) AND \(mine) ORDER BY at, id") {
            (action: try PackedColumn.decode($0.next()) as Action, at: try $0.next(Int64.self))
        }
        for (action, at) in history { try takeEffect(action, on: new, at: at) }
    }

    /// A UUID that starts with the time, as in version 7, so that a batch of them is written to one page of their index.
    private func newID() -> String {
        var bytes = UUID().uuid
        withUnsafeMutableBytes(of: &bytes) { bytes in
            withUnsafeBytes(of: (now.microseconds / 1000).bigEndian) { bytes.copyBytes(from: $0.suffix(6)) }
            bytes[6] = bytes[6] & 0x0F | 0x70
        }
        return UUID(uuid: bytes).uuidString.lowercased()
    }

    /// The nearest time from 1970 to now. A device's clock may say anything.
    private func possible(_ time: Date) -> Date {
        min(max(time, Date(timeIntervalSince1970: 0)), now)
    }

    private func create(_ edit: PlaceEdit, id: String, at: Date) throws -> ItemKey {
        var blank = PlaceDetails()
        blank.anonymous = anonymousNames.map { _ in true }
        var place = Item(place: "", blank)
        (place.guid, place.published, place.creators) = (id, at, anonymousNames ?? [])
        return try PlaceStore(db: db).create(edit.applied(to: place), by: anonymousNames == nil ? user : nil, at: now)
    }

    /// The users whose changes compete with this one. A place is the same for all, so it is edited and deleted for all.
    private func rivals(_ action: Action, on key: ItemKey) throws -> SQL {
        let isCorrection = if case .correct = action { true } else { false }
        guard isCorrection || action == .remove || action == .restore else { return "\(user.id)" }
        switch try PlaceStore(db: db).isManaged(key, by: user) {
        case true?: return "SELECT id FROM user"
        case false?:
            throw LibraryError.forbidden(Message("only its author and the owner may edit or delete a check-in"))
        case nil: return "\(user.id)"
        }
    }

    private func record(_ action: Action, on key: ItemKey, stamp: Stamp, among rivals: SQL) throws -> Change.Status {
        try checkKind(of: key, takes: action)
        try checkPlaylist(of: action)
        try checkAudiobook(of: action)
        if case .share(let offer) = action { try ShareStore(db: db).check(offer, of: key, by: user) }
        let action = ranked(action, at: stamp.at)
        let effect = try effect(of: action, on: key, stamp: stamp, among: rivals)
        try db.run(
            """
            INSERT INTO change (user_id, id, at, arrived_at, item_id, field, action, applied)
            VALUES (\(user.id), \(stamp.id), \(stamp.at), \(now), \(key), \(action.field), \(try PackedColumn.encode(action)),
                \(effect != nil))
            """)
        if let effect { try takeEffect(effect, on: key, at: stamp.at) }
        try notePicture(of: action)
        try scheduleErasure(after: action, on: key)
        return effect == nil ? .stale : .applied
    }

    /// What is added to a list with no rank goes last.
    private func ranked(_ action: Action, at time: Int64) -> Action {
        switch action {
        case .queue(rank: nil): .queue(rank: ListStore.lastRank(atMicroseconds: time))
        case .addToPlaylist(let id, rank: nil): .addToPlaylist(id, rank: ListStore.lastRank(atMicroseconds: time))
        default: action
        }
    }

    /// A deleted playlist still takes changes until it is erased, as a removed item does.
    private func checkPlaylist(of action: Action) throws {
        guard let id = action.playlist else { return }
        let playlist = try PlaylistStore(db: db, userID: user.id).playlist(id, evenIfDeleted: true)
        if id == .watchLater, !action.takesItem {
            throw LibraryError.invalid(Message("\"{name}\" cannot be edited or deleted", ["name": playlist.name]))
        }
        if case .addToPlaylist = action, playlist.rule != nil {
            throw LibraryError.invalid(Message("\"{name}\" finds its episodes by a rule", ["name": playlist.name]))
        }
    }

    private func checkAudiobook(of action: Action) throws {
        guard case .pair(let id?) = action else { return }
        guard let kind = try db.locate(id, for: user).flatMap({ try db.kind(of: $0.key) }) else {
            throw LibraryError.noSuchItem(id)
        }
        guard kind == .audiobook else { throw LibraryError.wrongKind(kind) }
    }

    private func checkKind(of key: ItemKey, takes action: Action) throws {
        guard let kind = try db.kind(of: key), !action.applies(to: kind) else { return }
        // 0.1.0 let anything into Up next, and it must be able to leave.
        let isQueued = try ListStore(db: db, userID: user.id).rank(of: key, in: .upNext) != nil
        guard action == .unqueue, isQueued else { throw LibraryError.wrongKind(kind) }
    }

    private func notePicture(of action: Action) throws {
        if let picture = action.picture { try PictureUse(db: db, now: now).noteAttached(picture, by: user) }
    }

    /// Besides the deletions, an edit may drop a picture, and a late version of a deleted note brings its text back.
    private func scheduleErasure(after action: Action, on key: ItemKey) throws {
        let eraser = Eraser(db: db, now: now)
        switch action {
        case .note, .edit:
            try eraser.schedule(action.field, of: key, by: user)
        case .deletePlaylist(let id, true):
            try eraser.schedule(id, by: user)
        case .remove, .correct:
            guard try db.exists("SELECT 1 FROM place WHERE item_id = \(key)") else { return }
            try eraser.schedule(Action.remove.field, of: key, by: nil)
        default:
            break
        }
    }

    /// As much of the action as later changes have not overruled.
    private func effect(of action: Action, on key: ItemKey, stamp: Stamp, among rivals: SQL) throws -> Action? {
        let newest = try latest(action.field, of: key, among: rivals)
        switch action {
        case .correct(let edit):
            let won = try edit.fields.filter { try claim($0, of: key, stamp: stamp) }
            return won.isEmpty && !edit.fields.isEmpty ? nil : .correct(edit.limited(to: won))
        case .preferences(let edit):
            let won = try standing(edit.fields, of: action, on: key, stamp: stamp)
            return won.map { .preferences(edit.limited(to: $0)) }
        case .defaults(let edit):
            let won = try standing(edit.fields, of: action, on: key, stamp: stamp)
            return won.map { .defaults(edit.limited(to: $0)) }
        case .playlist(let id, let edit):
            let won = try standing(edit.fields, of: action, on: key, stamp: stamp)
            return won.map { .playlist(id, edit.limited(to: $0)) }
        case .listened:
            return action
        default:
            guard let newest else { return action }
            return newest > stamp ? nil : action
        }
    }

    /// Those of an action's JSON members that no later change to its field has set. Nil if it has lost them all.
    private func standing<Member: CodingKey & Hashable>(
        _ members: Set<Member>, of action: Action, on key: ItemKey, stamp: Stamp
    ) throws -> Set<Member>? {
        let won = try members.filter { member in
            try !db.exists(
                """
                SELECT 1 FROM change WHERE user_id = \(user.id) AND item_id = \(key) AND field = \(action.field)
                    AND (at, id) > (\(stamp.at), \(stamp.id)) AND action -> \(member.stringValue) IS NOT NULL
                """)
        }
        return won.isEmpty && !members.isEmpty ? nil : won
    }

    /// Records a correction as the latest of one of a place's fields. False if a later one has arrived.
    private func claim(_ field: PlaceEdit.Field, of key: ItemKey, stamp: Stamp) throws -> Bool {
        try db.run(
            """
            INSERT INTO place_correction VALUES (\(key), \(field.rawValue), \(stamp.at), \(stamp.id))
            ON CONFLICT DO UPDATE SET at = excluded.at, change_id = excluded.change_id
            WHERE (excluded.at, excluded.change_id) >= (at, change_id)
            """) > 0
    }

    /// The stamp that a change to a field has to beat. One from when the clock ran ahead is pulled back first.
    private func latest(_ field: String, of key: ItemKey, among rivals: SQL) throws -> Stamp? {
        let repair = ClockRepair(db: db, now: now)
        let stored = try latestStored(field, of: key, among: rivals)
        guard let stored, stored.at > repair.limit.microseconds else { return stored }
        try repair.repairField("user_id IN (\(rivals)) AND item_id = \(key) AND field = \(field)")
        return try latestStored(field, of: key, among: rivals)
    }

    /// One look at the index for each user, however long the field's history is.
    private func latestStored(_ field: String, of key: ItemKey, among rivals: SQL) throws -> Stamp? {
        try db.first(
            """
            SELECT c.at, c.id FROM user CROSS JOIN change c ON c.sequence = (
                SELECT sequence FROM change WHERE user_id = user.id AND item_id = \(key) AND field = \(field)
                ORDER BY at DESC, id DESC LIMIT 1)
            WHERE user.id IN (\(rivals)) ORDER BY c.at DESC, c.id DESC LIMIT 1
            """
        ) { (try $0.next(), try $0.next()) }
    }

    private func takeEffect(_ action: Action, on key: ItemKey, at time: Int64) throws {
        try ActionEffects(db: db, user: user).apply(action, on: key, at: time)
    }
}
