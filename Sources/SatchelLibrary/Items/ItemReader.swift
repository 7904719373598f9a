import Foundation
import SQLite
import SatchelKit

/// Turns rows into items, as one user sees them, inside a transaction.
struct ItemReader {
    let db: Connection
    let user: User
    let folder: LibraryFolder

    /// Throws for an item that the user has never had, or has removed.
    func key(of id: String) throws -> ItemKey {
        guard let found = try db.locate(id, for: user), !found.isRemoved else { throw LibraryError.noSuchItem(id) }
        return found.key
    }

    func item(_ key: ItemKey) throws -> Item {
        let item = try db.first(
            """
            SELECT i.kind, i.title, i.public_id, i.creators, i.url, i.media_url, i.media_type,
                coalesce(i.image_url, p.image_url), i.guid, p.public_id, p.title, i.published, i.duration,
                (SELECT group_concat(tag, char(31)) FROM item_tag WHERE item_id = i.id AND user_id = u.user_id),
                u.position, u.played, file.path, file.size,
                i.details, i.unlisted, feed.episode_count, feed.checked_at, feed.error
            FROM user_item u JOIN item i ON i.id = u.item_id LEFT JOIN item p ON p.id = u.parent_id
            LEFT JOIN file ON file.item_id = i.id LEFT JOIN feed ON feed.item_id = i.id
            WHERE u.item_id = \(key) AND u.user_id = \(user.id)
            """, decode)
        guard let item else { throw LibraryError.noSuchItem(String(key)) }
        return item
    }

    func notes(_ key: ItemKey) throws -> String? {
        try db.value("SELECT html FROM item_notes WHERE item_id = \(key)")
    }

    /// A query's filters, as conditions on `user_item u`.
    func conditions(of query: ItemQuery) throws -> SQL {
        var sql: SQL = "u.user_id = \(user.id) AND u.removed = 0"
        if let kind = query.kind { sql += " AND u.kind = \(kind)" }
        if let parent = query.parent { sql += " AND u.parent_id = \(try key(of: parent))" }
        if let tag = query.tag {
            sql +=
                " AND EXISTS (SELECT 1 FROM item_tag WHERE item_id = u.item_id AND user_id = u.user_id AND tag = \(tag))"
        }
        return sql
    }

    private func decode(_ row: inout Row) throws -> Item {
        var item = Item(kind: try row.next(), title: try row.next())
        item.id = row.optional()
        item.creators = PackedColumn.split(row.optional())
        item.url = row.optional()
        item.mediaURL = row.optional(String.self).map(WebAddress.removingPassword)
        item.mediaType = row.optional()
        item.imageURL = row.optional()
        item.guid = row.optional()
        item.parent = row.optional()
        item.parentTitle = row.optional()
        item.published = row.optional()
        item.durationSeconds = row.optional()
        item.tags = PackedColumn.split(row.optional()).map(Tag.init(key:)).sorted()
        item.positionSeconds = row.optional()
        item.isPlayed = try row.next()
        let (path, size) = (row.optional(String.self).map(folder.path), row.optional(Int.self))
        // People delete files by hand, so the disk has the last word.
        if let path, File.size(path) != nil { (item.file, item.fileBytes) = (path, size) }
        item.details = try details(of: item.kind, &row)
        return item
    }

    private func details(of kind: Item.Kind, _ row: inout Row) throws -> Item.Details? {
        let (json, isUnlisted) = (row.optional(String.self), try row.next(Bool.self))
        if kind.isSubscription {
            var show: ShowDetails = try json.map(PackedColumn.decode) ?? ShowDetails()
            (show.episodeCount, show.lastChecked, show.lastError) = (row.optional(), row.optional(), row.optional())
            return .show(show)
        }
        guard kind == .episode else { return nil }
        var episode: EpisodeDetails = try json.map(PackedColumn.decode) ?? EpisodeDetails()
        episode.unlisted = isUnlisted ? true : nil
        return .episode(episode)
    }
}

extension Connection {
    /// Finds an item that the user has or once had, following a merge of subscriptions.
    func locate(_ id: String, for user: User) throws -> (key: ItemKey, isRemoved: Bool)? {
        try first(
            """
            SELECT u.item_id, u.removed FROM item i
            LEFT JOIN item_redirect r ON r.user_id = \(user.id) AND r.old_id = i.id
            JOIN user_item u ON u.user_id = \(user.id) AND u.item_id IN (i.id, r.new_id)
            WHERE i.public_id = \(id) ORDER BY u.item_id = i.id DESC
            """
        ) { (try $0.next(), try $0.next()) }
    }

    func publicID(of key: ItemKey) throws -> String {
        guard let id: String = try value("SELECT public_id FROM item WHERE id = \(key)") else {
            throw LibraryError.noSuchItem(String(key))
        }
        return id
    }
}
