import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

extension Job.Kind {
    static let render = Job.Kind(rawValue: "render")
}

/// How a rendition stands.
package enum RenditionState: Equatable, Sendable {
    case waiting
    case failed(ErrorRecord)
    case ready(path: String, cuts: [Cut])
}

/// Keeps track of the renditions of items, inside a transaction.
///
/// A rendition is a variant of its item's download. So users share it, and it counts and is deleted with the download.
struct RenditionStore {
    let db: Connection
    let folder: LibraryFolder

    /// Nil if nobody has asked for it, or its download has been cancelled or deleted since.
    func state(of effects: SoundEffects, of key: ItemKey) throws -> RenditionState? {
        let stored = try db.first("SELECT path, cuts FROM file WHERE \(Self.matches(effects, key))") {
            (path: folder.path(try $0.next()), cuts: try $0.next(String.self))
        }
        if let stored, File.exists(stored.path) {
            return .ready(path: stored.path, cuts: try PackedColumn.decode(stored.cuts))
        }

        let request = try db.first("SELECT error FROM rendition_request WHERE \(Self.matches(effects, key))") {
            $0.optional(ErrorRecord.self).map(RenditionState.failed) ?? .waiting
        }
        guard request == .waiting else { return request }
        // A download's file is on disk a moment before its job gives way to the rendering's.
        let rendering = try original(of: key) == nil ? nil : state(ofJob: Job.ID(.render, key))
        return try rendering ?? state(ofJob: Job.ID(.download, key))
    }

    private func state(ofJob job: Job.ID) throws -> RenditionState? {
        try db.first("SELECT iif(state = \(Job.State.failed), error, NULL) FROM job WHERE \(job.matches)") {
            $0.optional(ErrorRecord.self).map(RenditionState.failed) ?? .waiting
        }
    }

    /// The path of the file that renditions are made from, if it is on disk.
    func original(of key: ItemKey) throws -> String? {
        try FileStore(db: db).mainFile(of: key, in: folder)?.path
    }

    /// Asks for a rendition, or for another try at one. Until the original has been downloaded, it only waits.
    func request(_ effects: SoundEffects, of key: ItemKey, for userID: Int64?, now: Date) throws {
        try db.run("REPLACE INTO rendition_request VALUES (\(key), \(effects.name), NULL)")
        guard try original(of: key) != nil else { return }
        try JobStore(db: db).enqueue(Job.ID(.render, key), for: userID, now: now)
    }

    /// Asks for what was waiting for a download, and for what the preferences of those who have yet to hear it call for.
    func requestWanted(of key: ItemKey, now: Date) throws {
        guard FFmpeg.isInstalled, try db.kind(of: key)?.traits.opensIn == .player else { return }
        for effects in try waiting(for: key) { try request(effects, of: key, for: nil, now: now) }
        let listeners = try db.all(
            "SELECT user_id, parent_id FROM user_item WHERE item_id = \(key) AND removed = 0 AND NOT played"
        ) {
            (userID: try $0.next(Int64.self), show: $0.optional(ItemKey.self))
        }
        for (userID, show) in listeners {
            let effects = try PreferenceStore(db: db, userID: userID).effective(for: show).effects
            guard !effects.isEmpty, try state(of: effects, of: key) == nil else { continue }
            try request(effects, of: key, for: userID, now: now)
        }
    }

    func waiting(for key: ItemKey) throws -> [SoundEffects] {
        let names: [String] = try db.values(
            "SELECT variant FROM rendition_request WHERE item_id = \(key) AND error IS NULL")
        return SoundEffects.all.filter { names.contains($0.name) }
    }

    /// Records a file as the rendition of this download. False if the download has been deleted or replaced meanwhile.
    ///
    /// It is as old as its original, for the rules that delete the oldest and spare the newest.
    func add(_ file: ItemFile, cuts: [Cut], to key: ItemKey, downloadedAt time: Date) throws -> Bool {
        try db.run(
            """
            REPLACE INTO file (item_id, variant, origin, path, size, stored_at, cuts)
            SELECT item_id, \(file.variant), origin, \(file.path), \(file.size), stored_at, \(try PackedColumn.encode(cuts))
            FROM downloaded_file WHERE item_id = \(key) AND variant = \(ItemFile.original) AND stored_at = \(time)
            """) > 0
    }

    func downloadTime(of key: ItemKey) throws -> Date? {
        try db.value("SELECT stored_at FROM downloaded_file WHERE item_id = \(key) AND variant = \(ItemFile.original)")
    }

    func removeRequest(for effects: SoundEffects, of key: ItemKey) throws {
        try db.run("DELETE FROM rendition_request WHERE \(Self.matches(effects, key))")
    }

    func recordFailure(_ error: any Error, of effects: SoundEffects, of key: ItemKey) throws {
        try db.run("UPDATE rendition_request SET error = \(ErrorRecord(error)) WHERE \(Self.matches(effects, key))")
    }

    /// A new download may be readable although the last was not.
    func forgetFailures(of key: ItemKey) throws {
        try db.run("DELETE FROM rendition_request WHERE item_id = \(key) AND error IS NOT NULL")
    }

    private static func matches(_ effects: SoundEffects, _ key: ItemKey) -> SQL {
        "item_id = \(key) AND variant = \(effects.name)"
    }
}
