import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Brings the library in step with folders. It reads only the files that are new or have changed, and writes none.
///
/// Only when every file has been seen is it clear which items have lost theirs, so a file that may take over such an
/// item waits until the end.
struct FolderScan: Sendable {
    struct Outcome: Sendable {
        var newKeys: Set<ItemKey> = []
        var failures: [Failure] = []
        var omissions: [Message] = []
        /// The items that have lost a file in this scan.
        fileprivate var orphans: Set<ItemKey> = []
        fileprivate var undecided: [Undecided] = []
    }

    fileprivate struct Undecided: Sendable {
        let group: FileGroup
        let folder: Folder
        let content: any ScannedFile
        /// The items that were at its paths.
        let previous: [ItemKey]
    }

    private struct Survey: Sendable {
        let groups: [FileGroup]
        let unlisted: [FileError]
        let failures: [Failure]
        let omissions: [Message]
    }

    private typealias Reading = (group: FileGroup, content: Result<(any ScannedFile)?, any Error>)

    private static let batchSize = 200

    let library: Library
    let folders: [Folder]

    func run(progress: BatchProgress?) async throws -> Outcome {
        guard !folders.isEmpty else { return Outcome() }
        return try await library.folderScans.counting(waking: library.database.commits) {
            try await scanAll(progress: progress)
        }
    }

    private func scanAll(progress: BatchProgress?) async throws -> Outcome {
        var outcome = Outcome()
        for folder in folders { try await scan(folder, into: &outcome, progress: progress) }
        return try await updating(outcome) { outcome, db in
            for file in outcome.undecided { try decide(file, &outcome, in: db) }
            for folder in folders where folder.shared { try share(folder, in: db) }
            for reader in Features.folderReaders { try reader.settle(outcome.orphans, at: library.now(), in: db) }
        }
    }

    private func scan(_ folder: Folder, into outcome: inout Outcome, progress: BatchProgress?) async throws {
        let survey = try await CrashGuard.parsing { try await blocking { self.survey(folder) } }
        let (gone, changed) = try await compare(survey, withStored: folder)
        let advice = Message("if it has gone for good, remove the folder {id}", ["id": String(folder.id)])
        outcome.failures += survey.unlisted.map { Failure($0, outcome: $0.path == folder.path ? advice : nil) }
        outcome.failures += survey.failures
        outcome.omissions += survey.omissions
        // Their items stay, with their tags and places, in case the files turn up again.
        outcome = try await updating(outcome) { outcome, db in
            for path in gone {
                guard let key = try unlink(path, &outcome, in: db), library.folder.holds(path) else { continue }
                try withdraw(key, in: db)
            }
        }
        // Each batch is read while the one before it is being written.
        var rest = changed[...]
        var readings: [Reading] = []
        while !rest.isEmpty || !readings.isEmpty {
            let batch = Array(rest.prefix(Self.batchSize))
            async let next = CrashGuard.parsing { try await read(batch) }
            outcome = try await updating(outcome) { [readings] outcome, db in
                for reading in readings { try store(reading, of: folder, &outcome, in: db) }
            }
            progress?(changed.count - rest.count, changed.count)
            readings = try await next
            rest = rest.dropFirst(batch.count)
        }
    }

    /// This call blocks.
    private func survey(_ folder: Folder) -> Survey {
        let walk = FolderWalk(folder.path, avoiding: library.folder)
        let files = Dictionary(grouping: walk.files.lazy.filter(\.hasValidName)) { File.parent(of: $0.path) }
        var listing = FolderListing(root: folder.path, library: library.folder, files: files)
        var groups = walk.files.filter { !$0.hasValidName }.map { entry in
            FileGroup(entry) {
                throw LibraryError.invalid(Message("its name is not in UTF-8; rename it"), code: .unreadableFile)
            }
        }
        for reader in Features.folderReaders { groups += reader.groups(in: &listing) }
        return Survey(groups: groups, unlisted: walk.failures, failures: listing.failures, omissions: listing.omissions)
    }

    private func compare(_ survey: Survey, withStored folder: Folder) async throws
        -> (gone: [String], changed: [FileGroup])
    {
        var stamps = try await library.database.read { db in
            let rows = try db.all("SELECT path, stamp FROM file WHERE folder_id = \(folder.id)") {
                (try $0.next(String.self), $0.optional(String.self))
            }
            return Dictionary(rows) { first, _ in first }
        }
        let changed = survey.groups.filter { group in
            let differing = group.entries.count { stamps.removeValue(forKey: $0.path) != .some(group.stamp(of: $0)) }
            return differing > 0
        }
        let gone = stamps.keys.filter { path in !survey.unlisted.contains { path.hasPrefix($0.path + "/") } }
        return (gone, changed)
    }

    private func updating(_ outcome: Outcome, _ body: @escaping @Sendable (inout Outcome, Connection) throws -> Void)
        async throws -> Outcome
    {
        try await library.database.writeInBulk { db in
            var outcome = outcome
            try body(&outcome, db)
            return outcome
        }
    }

    private func read(_ groups: [FileGroup]) async throws -> [Reading] {
        try await groups.concurrentMap(atOnce: ProcessInfo.processInfo.activeProcessorCount) { group in
            do { return (group, .success(try await blocking(group.read))) } catch { return (group, .failure(error)) }
        }
    }

    @discardableResult
    private func unlink(_ path: String, _ outcome: inout Outcome, in db: Connection) throws -> ItemKey? {
        let key: ItemKey? = try db.value("DELETE FROM file WHERE path = \(path) RETURNING item_id")
        if let key { outcome.orphans.insert(key) }
        return key
    }

    /// Takes back an item that came from the library's own files, except from the owner if they added it too.
    private func withdraw(_ key: ItemKey, in db: Connection) throws {
        let holders = try db.all(
            """
            SELECT id, name FROM user JOIN user_item ON user_id = id WHERE item_id = \(key) AND removed = 0
            AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = \(key)
                AND (origin = 'folder' OR origin = 'upload' AND user_id = \(User.owner.id)))
            """
        ) { try User(&$0) }
        for user in holders { try ChangeWriter(db: db, user: user, now: library.now()).perform(.remove, on: key) }
    }

    private func link(
        _ entry: FolderWalk.Entry, of group: FileGroup, in folder: Folder, to key: ItemKey?, as role: FileRole,
        _ outcome: inout Outcome, in db: Connection
    ) throws {
        // Mending a file's permissions does not change its stamp, so such a file is tried again.
        let stamp: String? = if case .unreadable? = role.problem as? BookError { nil } else { group.stamp(of: entry) }
        try db.run(
            """
            REPLACE INTO file (item_id, origin, folder_id, path, size, stamp, variant, part, format, problem)
            VALUES (\(key), 'folder', \(folder.id), \(entry.path), \(entry.size), \(stamp), \(role.variant), \(role.part),
                \(role.format), \(role.problem.map { ErrorRecord($0) }))
            """)
        guard let problem = role.problem else { return }
        outcome.failures.append(Failure(title: entry.path, problem, outcome: Message("skipped")))
    }

    private func store(_ reading: Reading, of folder: Folder, _ outcome: inout Outcome, in db: Connection) throws {
        let group = reading.group
        let previous = try group.entries.map { try unlink($0.path, &outcome, in: db) }
        switch reading.content {
        case .success(let content?):
            let file = Undecided(
                group: group, folder: folder, content: content, previous: previous.compactMap { $0 }.withoutRepeats())
            if try content.mustWaitForOthers(previous: file.previous, in: db) {
                outcome.undecided.append(file)
            } else {
                try decide(file, &outcome, in: db)
            }
        case .success(nil):
            for entry in group.entries {
                try link(entry, of: group, in: folder, to: nil, as: FileRole(), &outcome, in: db)
            }
        case .failure(let error):
            // It keeps its item, since it may be half-way through being replaced.
            for (entry, key) in zip(group.entries, previous) {
                try link(entry, of: group, in: folder, to: key, as: FileRole(problem: error), &outcome, in: db)
            }
        }
    }

    private func decide(_ file: Undecided, _ outcome: inout Outcome, in db: Connection) throws {
        let (key, isNew) = try file.content.store(
            previous: file.previous, orphans: outcome.orphans, at: library.now(), in: db)
        if isNew { outcome.newKeys.insert(key) }
        for (index, entry) in file.group.entries.enumerated() {
            let role = file.content.role(ofFile: index)
            try link(entry, of: file.group, in: file.folder, to: key, as: role, &outcome, in: db)
        }
    }

    private func share(_ folder: Folder, in db: Connection) throws {
        let missing = try db.all(
            """
            SELECT DISTINCT user.id, user.name, i.id, i.kind FROM user CROSS JOIN file f JOIN item i ON i.id = f.item_id
            WHERE f.folder_id = \(folder.id) AND f.problem IS NULL
            AND NOT EXISTS (SELECT 1 FROM user_item u
                WHERE u.item_id = f.item_id AND u.user_id = user.id AND NOT removed & \(Removal.takenBack))
            """
        ) { (try User(&$0), try $0.next(ItemKey.self), try $0.next(Item.Kind.self)) }
        for (user, key, kind) in missing {
            try Features.folderReaders.first { $0.kind == kind }?.share(key, with: user, at: library.now(), in: db)
        }
    }
}
