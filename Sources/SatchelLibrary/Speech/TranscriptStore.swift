import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

extension TranscriptOrigin: SQLConvertible {}

/// Keeps transcripts and their index, inside a transaction. Users who share an item share its transcript.
struct TranscriptStore {
    typealias Cue = TranscriptFile.Cue

    struct Record: Equatable, Sendable {
        /// Nil if the publisher's could not be fetched.
        var origin: TranscriptOrigin?
        var version: String
        var isComplete = true
        var doneSeconds = 0.0
        var totalSeconds = 0.0
        /// How long the engine has taken so far.
        var workSeconds = 0.0
    }

    /// In bytes: about five minutes of talk. The words of one search must lie in one piece.
    private static let pieceSize = 4500

    let db: Connection

    func record(of key: ItemKey) throws -> Record? {
        try db.first(
            "SELECT origin, version, is_complete, done_seconds, total_seconds, work_seconds FROM transcript WHERE item_id = \(key)"
        ) { row in
            Record(
                origin: row.optional(), version: try row.next(), isComplete: try row.next(),
                doneSeconds: try row.next(),
                totalSeconds: try row.next(), workSeconds: try row.next())
        }
    }

    func cues(of key: ItemKey) throws -> [Cue] {
        try db.values(
            "SELECT cues FROM transcript_piece JOIN transcript_text ON piece_id = id WHERE item_id = \(key) ORDER BY id"
        )
        .flatMap { try PackedColumn.decode($0) as [Cue] }
    }

    /// Its own, after the last of the piece before, so that a phrase is whole in one piece or the other.
    func cues(around piece: Int64) throws -> [Cue] {
        let texts: [String] = try db.values(
            """
            SELECT cues FROM transcript_piece JOIN transcript_text ON piece_id = id
            WHERE item_id = (SELECT item_id FROM transcript_piece WHERE id = \(piece)) AND id <= \(piece) ORDER BY id DESC LIMIT 2
            """)
        let lists: [[Cue]] = try texts.map(PackedColumn.decode)
        return (lists.dropFirst().first?.suffix(1) ?? []) + (lists.first ?? [])
    }

    func idsWithText(among ids: [String]) throws -> Set<String> {
        Set(
            try db.values(
                """
                SELECT public_id FROM json_each(\(try PackedColumn.encode(ids))) CROSS JOIN item i ON public_id = value
                WHERE EXISTS (SELECT 1 FROM transcript_piece WHERE item_id = i.id)
                """))
    }

    func replace(with cues: [Cue], _ record: Record, of key: ItemKey) throws {
        try db.run("DELETE FROM transcript_piece WHERE item_id = \(key)")
        try append(cues, record, to: key)
    }

    func append(_ cues: [Cue], _ record: Record, to key: ItemKey) throws {
        try db.run(
            """
            REPLACE INTO transcript VALUES (\(key), \(record.origin), \(record.version), \(record.isComplete),
                \(record.doneSeconds), \(record.totalSeconds), \(record.workSeconds))
            """)
        for piece in Self.pieces(of: cues) {
            try db.run("INSERT INTO transcript_piece (item_id) VALUES (\(key))")
            let id = db.lastInsertedRowID
            try db.run("INSERT INTO transcript_text VALUES (\(id), \(try PackedColumn.encode(piece)))")
            try index(id)
        }
    }

    /// - Parameter cues: Empty if the audiobook has no subtitles, or none any more.
    func setSubtitles(_ cues: [Cue], of key: ItemKey) throws {
        let version = String(Digest.of(Array(try PackedColumn.encode(cues).utf8)))
        let stored = try record(of: key)
        if !cues.isEmpty, stored?.version != version {
            try replace(with: cues, Record(origin: .file, version: version), of: key)
        } else if cues.isEmpty, stored?.origin == .file {
            try delete(of: key)
        }
    }

    func delete(of key: ItemKey) throws {
        for table: SQL in ["transcript_piece", "transcript"] {
            try db.run("DELETE FROM \(table) WHERE item_id = \(key)")
        }
    }

    /// Queues the fetching of an episode's transcript, if its feed names one that has not been tried.
    func requestPublishers(of key: ItemKey, isUrgent: Bool = true) throws {
        try db.run(
            """
            INSERT OR IGNORE INTO job (item_id, kind, due_at) SELECT id, \(Job.Kind.fetchTranscript), \(isUrgent ? 0 : 1) FROM item
            WHERE id = \(key) AND details ->> 'transcripts' IS NOT NULL AND NOT EXISTS (SELECT 1 FROM transcript WHERE item_id = id)
            """)
    }

    func indexBacklog(limit: Int) throws {
        let pieces: [Int64] = try db.values("SELECT piece_id FROM speech_backlog LIMIT \(limit)")
        for piece in pieces {
            try index(piece)
            try db.run("DELETE FROM speech_backlog WHERE piece_id = \(piece)")
        }
    }

    private func index(_ piece: Int64) throws {
        let text = try cues(around: piece).map(\.text).joined(separator: " ")
        try db.run(
            "INSERT INTO speech_search (rowid, words) VALUES (\(piece), \(SearchWords.indexed(Array(text.utf8))))")
    }

    private static func pieces(of cues: [Cue]) -> [[Cue]] {
        var pieces: [[Cue]] = []
        var size = pieceSize
        for cue in cues {
            if size >= pieceSize {
                pieces.append([])
                size = 0
            }
            pieces[pieces.count - 1].append(cue)
            size += cue.text.utf8.count
        }
        return pieces
    }
}
