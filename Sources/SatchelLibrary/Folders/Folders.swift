import SQLite
import SatchelBase
import SatchelModel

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
                "SELECT id, path, is_shared, (SELECT count(DISTINCT item_id) FROM file WHERE folder_id = id AND problem IS NULL) FROM folder"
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
    ///
    /// - Parameter waitsForJobs: Whether audiobooks' tags are read before it returns, rather than in the background.
    package func add(
        _ given: String, shared: Bool, as user: User, waitsForJobs: Bool = false, progress: BatchProgress? = nil
    ) async throws -> AddReport {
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
        if waitsForJobs { try await library.audiobookProber.catchUp(progress: progress) }
        try await library.applyHistoryWaitingForBooks()
        var report = try await describe(filesUnder: path, newKeys: scan.newKeys)
        report.failures += scan.failures.filter { $0.title == nil }
        report.skipped += scan.omissions
        if known == nil, try await forgetIfEmpty(id) {
            let error = LibraryError.invalid(
                Message("{path}: there is no book or audiobook in it that can be read", ["path": given]),
                code: .unknownFormat)
            guard !report.failures.isEmpty || !report.skipped.isEmpty else { throw error }
            report.failures.append(Failure(error, outcome: Message("the folder was not added")))
        }
        return report
    }

    /// Reads what has changed in each folder. A file that was skipped before is not reported again.
    package func rescan() async throws -> (newCount: Int, failures: [Failure]) {
        let scan = try await FolderScan(library: library, folders: all()).run(progress: nil)
        try await library.applyHistoryWaitingForBooks()
        return (scan.newKeys.count, scan.failures)
    }

    /// Stops reading a folder, and removes the books that have no file elsewhere. Adding it again brings them back.
    package func remove(_ id: String) async throws {
        let folder = try await folder(id)
        try await library.database.write { db in
            let keys: [ItemKey] = try db.values(
                """
                SELECT DISTINCT item_id FROM file f WHERE folder_id = \(folder.id) AND item_id NOT NULL
                AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = f.item_id AND origin != 'download' AND folder_id IS NOT \(folder.id))
                """)
            for key in keys { try FolderAbsence(db: db, now: library.now()).remove(key) }
            try db.run("DELETE FROM folder WHERE id = \(folder.id)")
        }
    }

    private func folder(_ id: String) async throws -> Folder {
        guard let folder = try await all().first(where: { String($0.id) == id || $0.path == id }) else {
            throw LibraryError.notFound(Message("there is no folder \"{id}\" in the library", ["id": id]))
        }
        return folder
    }

    private func forgetIfEmpty(_ id: Int64) async throws -> Bool {
        try await library.database.write { db in
            try db.run(
                """
                DELETE FROM folder WHERE id = \(id)
                AND NOT EXISTS (SELECT 1 FROM file WHERE folder_id = \(id) AND item_id NOT NULL AND problem IS NULL)
                """) > 0
        }
    }

    private func describe(filesUnder path: String, newKeys: Set<ItemKey>) async throws -> AddReport {
        let isInside: SQL = "instr(path, \(path + "/")) = 1"
        let restored = try await library.database.write { db in
            let keys: [ItemKey] = try db.values(
                "SELECT DISTINCT item_id FROM left_with_folder CROSS JOIN file USING (item_id) WHERE \(isInside) AND problem IS NULL"
            )
            return Set(try keys.filter(FolderAbsence(db: db, now: library.now()).restore))
        }
        return try await library.items(of: .owner).read { reader in
            var report = AddReport()
            var listed: Set<ItemKey> = []
            var firstPaths: [String: String] = [:]
            try reader.db.scan(
                """
                SELECT path, item_id, problem, printf('%d %d %s', item_id, part, format), variant = \(ItemFile.original)
                FROM file WHERE \(isInside) ORDER BY path
                """
            ) { row in
                let path: String = try row.next()
                let key: ItemKey? = row.optional()
                let problem: ErrorRecord? = row.optional()
                let content: String = try row.next()
                if let problem {
                    report.failures.append(Failure(title: path, problem, outcome: Message("skipped")))
                } else if key == nil {
                    report.skipped.append(Self.nature(ofOtherFile: path).about(path))
                } else if try row.next(Bool.self), let original = firstPaths[content] {
                    report.skipped.append(Message("a copy of {path}", ["path": original]).about(path))
                } else if let key {
                    firstPaths[content] = path
                    guard listed.insert(key).inserted, try reader.db.isSubscribed(.owner, to: key) else { return true }
                    let isNew = restored.contains(key) || newKeys.contains(key)
                    report.entries.append(AddReport.Entry(item: try reader.item(key), isNew: isNew))
                }
                return true
            }
            return report
        }
    }

    private static func nature(ofOtherFile path: String) -> Message {
        guard let format = (try? File(path).read(upTo: 128)).flatMap(FileFormat.init(recognizing:)) else {
            return Message("not in a format that Satchel reads")
        }
        return Message("{format}, which Satchel does not read", ["format": format.name])
    }
}
