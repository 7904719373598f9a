import SQLite
import SatchelBase
import SatchelModel

/// Decides what may be shared, and reads and ends shares, inside a transaction.
struct ShareStore {
    let db: Connection

    /// Why the user cannot share the item. Nil if they can.
    func obstacle(to key: ItemKey, by user: User) throws -> Message? {
        let feedURL: String? = try db.value(
            """
            SELECT f.url FROM item i JOIN item f ON f.id = coalesce(i.parent_id, i.id)
            WHERE i.id = \(key) AND f.kind = \(Item.Kind.show)
            """)
        if let feedURL, Self.looksPersonal(WebAddress(feedURL)) {
            return Message("this feed's address looks like a personal one, so it cannot be shared")
        }
        if try db.exists("SELECT 1 FROM item i WHERE id = \(key) AND \(Self.isShareable(by: "\(user.id)"))") {
            return nil
        }
        switch try db.kind(of: key) {
        case .book, .audiobook: return Message("only the person who added this book can share it")
        case .place: return Message("a private check-in cannot be shared")
        default: return Message("a private feed, a sample, or an episode that has left its feed cannot be shared")
        }
    }

    /// Throws if the offer is to be refused.
    func check(_ offer: ShareOffer, of key: ItemKey, by user: User) throws {
        guard try Users.named(offer.to, in: db) != user else {
            throw LibraryError.invalid(Message("choose someone other than yourself"))
        }
        if let obstacle = try obstacle(to: key, by: user) { throw LibraryError.forbidden(obstacle) }
    }

    /// Sending it to the same person again puts it into their Inbox again.
    ///
    /// - Parameter time: In microseconds.
    func send(_ key: ItemKey, by user: User, as offer: ShareOffer, at time: Int64) throws {
        let recipient = try Users.named(offer.to, in: db)
        let location = try offer.location.map(PackedColumn.encode)
        try db.run(
            """
            INSERT INTO share (item_id, recipient_id, sender_id, sent_at, seconds, location)
            VALUES (\(key), \(recipient.id), \(user.id), \(time), \(offer.seconds), \(location))
            ON CONFLICT DO UPDATE
                SET sent_at = excluded.sent_at, seconds = excluded.seconds, location = excluded.location, is_waiting = 1
            """)
    }

    /// Some paid feeds have their secret in the path, where only its look gives it away. This errs towards refusing.
    private static func looksPersonal(_ address: WebAddress) -> Bool {
        let words = address.path.lowercased().split { !$0.isLetter && !$0.isNumber }
        return words.contains { word in
            // Acast names its public shows with 24 hexadecimal digits.
            let isPublicID = word.count == 24 && word.allSatisfy(\.isHexDigit)
            let isToken = word.count >= 20 && word.contains(where: \.isNumber) && !isPublicID
            return isToken || ["private", "premium", "members"].contains(word)
        }
    }

    /// A share whose item has become private since is left out.
    func all(where condition: SQL) throws -> [Share] {
        try db.all(
            """
            SELECT s.id, i.public_id, i.kind, i.title, (SELECT title FROM item WHERE id = i.parent_id),
                sender.name, coalesce(sender.display_name, sender.name),
                recipient.name, coalesce(recipient.display_name, recipient.name), sent_at, seconds, location, is_waiting
            FROM share s CROSS JOIN item i ON i.id = s.item_id
            JOIN user sender ON sender.id = sender_id JOIN user recipient ON recipient.id = recipient_id
            WHERE \(condition) AND \(Self.isShareable(by: "s.sender_id")) ORDER BY sent_at DESC, s.id DESC
            """
        ) { row in
            Share(
                id: try row.next(), item: try row.next(), kind: try row.next(), title: try row.next(),
                parentTitle: row.optional(), from: try Person(&row), to: try Person(&row), sent: try row.next(),
                seconds: row.optional(), location: try row.optional(String.self).map(PackedColumn.decode),
                waiting: try row.next())
        }
    }

    func first(where condition: SQL) throws -> Share {
        guard let share = try all(where: condition).first else { throw Self.gone }
        return share
    }

    static var gone: LibraryError { .notFound(Message("this is not shared any more")) }

    /// Takes it out of the Inbox. A grant stays, so that it can be taken back.
    func stopWaiting(_ share: Share) throws {
        try db.run("UPDATE share SET is_waiting = 0 WHERE id = \(share.id)")
        try db.run("DELETE FROM share WHERE id = \(share.id) AND NOT is_grant")
    }

    /// A granted book leaves the recipient's library. Their place and notes return if it is shared again.
    func takeBack(where condition: SQL) throws {
        let ended = try db.all("DELETE FROM share WHERE \(condition) RETURNING item_id, recipient_id, is_grant") {
            (key: try $0.next(ItemKey.self), recipientID: try $0.next(Int64.self), isGrant: try $0.next(Bool.self))
        }
        for (key, recipientID, isGrant) in ended where isGrant {
            if try db.exists(Self.filesInSharedFolders(of: "\(key)")) { continue }
            try UserItemStore(db: db, userID: recipientID).setTakenBack(true, key)
        }
    }

    private static func filesInSharedFolders(of key: SQL) -> SQL {
        "SELECT 1 FROM file f CROSS JOIN folder ON folder.id = f.folder_id WHERE f.item_id = \(key) AND is_shared"
    }

    /// A condition on `item i`. An episode that has left its feed may have come from one user's own history.
    private static func isShareable(by sender: SQL) -> SQL {
        """
        CASE WHEN i.kind IN (\(Item.Kind.book), \(Item.Kind.audiobook))
            THEN EXISTS (SELECT 1 FROM book WHERE item_id = i.id AND owner_id = \(sender))
                OR EXISTS (\(filesInSharedFolders(of: "i.id")))
        WHEN i.kind = \(Item.Kind.place) THEN EXISTS (SELECT 1 FROM place WHERE item_id = i.id AND audience = 0)
        WHEN i.kind IN (\(Item.Kind.photo), \(Item.Kind.video)) AND i.parent_id IS NULL THEN 1
        ELSE NOT (i.unlisted AND i.kind = \(Item.Kind.episode)) AND EXISTS (
            SELECT 1 FROM feed WHERE item_id = coalesce(i.parent_id, i.id) AND owner_id = \(FeedRecord.shared))
        END
        """
    }
}
