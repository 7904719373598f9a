import SQLite
import SatchelBase

/// A folder on the server whose books are read in place.
package struct Folder: Encodable, Sendable {
    package let id: Int64
    package let path: String
    /// Whether every user has its books, or the owner alone.
    package let shared: Bool
    package let bookCount: Int
    /// Each book that could not be read, with the reason.
    package let problems: [ErrorRecord]
}

/// The owner's folders of books.
package struct Folders: Sendable {
    let library: Library

    package func all() async throws -> [Folder] {
        try await library.database.read { db in
            try db.all(
                "SELECT id, path, is_shared, (SELECT count(DISTINCT item_id) FROM file WHERE folder_id = id) FROM folder"
            ) { row in
                let id: Int64 = try row.next()
                return Folder(
                    id: id, path: try row.next(), shared: try row.next(), bookCount: try row.next(),
                    problems: try db.all(
                        "SELECT problem, path FROM file WHERE folder_id = \(id) AND problem IS NOT NULL ORDER BY path"
                    ) { try $0.next(ErrorRecord.self).about($0.next(String.self)) })
            }
        }
    }

    /// Reads a folder, and remembers it for `rescan`. One inside a known folder is read as part of that.
    package func add(_ given: String, shared: Bool, as user: User, progress: BatchProgress? = nil) async throws
        -> AddReport
    {
        guard user.isOwner else {
            throw LibraryError.invalid(
                Message("{path}: only the owner may add a folder, and can share it with everyone", ["path": given]))
        }
        let path = File.realPath(given)
        guard given.hasPrefix("/"), File.isFolder(path), path != "/" else {
            throw LibraryError.invalid(
                Message("{path}: this is not the full path of a folder on the server", ["path": given]))
        }
        guard !library.folder.holds(path) else {
            throw LibraryError.invalid(
                Message(
                    "{path}: this is part of the library's own folder, which holds every user's files", ["path": given])
            )
        }
        let known = try await all().first { (path + "/").hasPrefix($0.path + "/") }
        let id = try await library.database.write { db in
            if let known {
                guard !shared || known.shared || known.path == path else {
                    throw LibraryError.invalid(
                        Message(
                            "{path} is part of {folder}, which can be shared only as a whole",
                            ["path": given, "folder": known.path]))
                }
                try db.run("UPDATE folder SET is_shared = is_shared OR \(shared) WHERE id = \(known.id)")
                return known.id
            }
            try db.run("DELETE FROM folder WHERE instr(path, \(path + "/")) = 1")
            try db.run("INSERT INTO folder (path, is_shared) VALUES (\(path), \(shared))")
            return db.lastInsertedRowID
        }
        let scan = try await FolderScan(library: library, folders: [folder(String(id))]).run(progress: progress)
        return try await library.database.write { db in
            var report = try describe(filesUnder: path, newKeys: scan.newKeys, in: db)
            report.failures += scan.failures.filter { $0.title == nil }
            return report
        }
    }

    /// Reads what has changed in each folder. A file that was skipped before is not reported again.
    package func rescan() async throws -> (newCount: Int, failures: [Failure]) {
        let scan = try await FolderScan(library: library, folders: all()).run(progress: nil)
        return (scan.newKeys.count, scan.failures)
    }

    /// Stops reading a folder, and removes the books that have no file elsewhere. Adding it again brings them back.
    package func remove(_ id: String) async throws {
        let folder = try await folder(id)
        try await library.database.write { db in
            let holders = try db.all(
                """
                SELECT DISTINCT user.id, user.name, item_id FROM file f JOIN user_item USING (item_id) JOIN user ON user.id = user_id
                WHERE folder_id = \(folder.id) AND removed = 0
                AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = f.item_id AND origin != 'download' AND folder_id IS NOT \(folder.id))
                """
            ) { (try User(&$0), try $0.next(ItemKey.self)) }
            for (user, key) in holders {
                try ChangeWriter(db: db, user: user, now: library.now()).perform(.remove, on: key)
            }
            for (_, key) in holders { try db.run("INSERT OR IGNORE INTO left_with_folder VALUES (\(key))") }
            try db.run("DELETE FROM folder WHERE id = \(folder.id)")
        }
    }

    private func folder(_ id: String) async throws -> Folder {
        guard let folder = try await all().first(where: { String($0.id) == id || $0.path == id }) else {
            throw LibraryError.notFound(Message("there is no folder \"{id}\" in the library", ["id": id]))
        }
        return folder
    }

    private func describe(filesUnder path: String, newKeys: Set<ItemKey>, in db: Connection) throws
        -> AddReport
    {
        let files = try db.all(
            "SELECT path, item_id, problem FROM file WHERE instr(path, \(path + "/")) = 1 ORDER BY path"
        ) {
            (path: try $0.next(String.self), key: $0.optional(ItemKey.self), problem: $0.optional(ErrorRecord.self))
        }
        var (report, firstPaths) = (AddReport(), [ItemKey: String]())
        for file in files {
            if let problem = file.problem {
                report.failures.append(Failure(title: file.path, problem, outcome: Message("skipped")))
            } else if let key = file.key, firstPaths[key] == nil {
                firstPaths[key] = file.path
                let isBack = try restoreForEveryone(key, in: db)
                guard try db.isSubscribed(.owner, to: key) else { continue }
                let item = try ItemReader(db: db, user: .owner, folder: library.folder).item(key)
                report.entries.append(AddReport.Entry(item: item, isNew: isBack || newKeys.contains(key)))
            } else {
                let original = file.key.flatMap { firstPaths[$0] }
                let reason = original.map { Message("a copy of {path}", ["path": $0]) }
                report.skipped.append((reason ?? Message("neither a PDF nor an EPUB")).about(file.path))
            }
        }
        return report
    }

    /// Only a book that went with its folder returns with it, not one that someone removed.
    private func restoreForEveryone(_ key: ItemKey, in db: Connection) throws -> Bool {
        guard try db.run("DELETE FROM left_with_folder WHERE item_id = \(key)") > 0 else {
            return false
        }
        let users = try db.all(
            """
            SELECT id, name FROM user_item JOIN user ON id = user_id WHERE item_id = \(key) AND removed
            AND (id = \(User.owner.id) OR (SELECT max(is_shared) FROM file JOIN folder f ON f.id = folder_id WHERE item_id = \(key)))
            """
        ) { try User(&$0) }
        return try users.map { try ChangeWriter(db: db, user: $0, now: library.now()).restoreIfRemoved(key) }.contains(
            true)
    }
}
