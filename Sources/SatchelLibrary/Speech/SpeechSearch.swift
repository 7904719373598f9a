import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Finds words in transcripts, and the moment at which they were said.
struct SpeechSearch {
    /// Best first.
    enum Tier: CaseIterable {
        case phrase, wordsApart, unfinishedWord
    }

    private let db: Connection
    private let query: String
    private let words: [String]

    init(db: Connection, query: String) {
        self.db = db
        self.query = query
        words = SearchWords.query(query)
    }

    /// The items with a match, those transcribed last first.
    ///
    /// - Parameter conditions: On `user_item u`.
    func holders(in tier: Tier, where conditions: SQL, atLeast count: Int) throws -> [ItemKey] {
        guard let expression = try expression(for: tier) else { return [] }
        return try db.values(
            """
            SELECT DISTINCT u.item_id FROM speech_search s CROSS JOIN transcript_piece p ON p.id = s.rowid
            CROSS JOIN user_item u ON u.item_id = p.item_id
            WHERE speech_search MATCH \(expression) AND \(conditions) ORDER BY s.rowid DESC LIMIT \(count)
            """)
    }

    /// The first place in an item where the words are said.
    func passage(in key: ItemKey) throws -> Passage? {
        guard let piece = try Tier.allCases.firstValue({ try firstPiece(of: key, in: $0) }) else { return nil }
        let cues = try TranscriptStore(db: db).cues(around: piece)
        guard let span = bestSpan(in: cues) else { return nil }
        var passage = PassageFinder.passage(for: query, in: cues[span].map(\.text).joined(separator: " "))
        passage?.startSeconds = cues[span.lowerBound].startSeconds
        passage?.speaker = cues[...span.lowerBound].reversed().firstValue(\.speaker)
        return passage
    }

    private func firstPiece(of key: ItemKey, in tier: Tier) throws -> Int64? {
        guard let expression = try expression(for: tier) else { return nil }
        return try db.value(
            """
            SELECT s.rowid FROM speech_search s CROSS JOIN transcript_piece p ON p.id = s.rowid
            WHERE speech_search MATCH \(expression) AND p.item_id = \(key)
                AND s.rowid >= (SELECT min(id) FROM transcript_piece WHERE item_id = \(key))
                AND s.rowid <= (SELECT max(id) FROM transcript_piece WHERE item_id = \(key))
            ORDER BY s.rowid LIMIT 1
            """)
    }

    /// Nil if the tier can find nothing that the ones before it have not.
    private func expression(for tier: Tier) throws -> String? {
        guard let last = words.last else { return nil }
        // Scripts without spaces are indexed in pairs, so a lone character is the beginning of a word.
        let terms = words.map {
            "\"\($0)\""
                + ($0.unicodeScalars.count == 1 && $0.unicodeScalars.allSatisfy(SearchWords.isUnspaced) ? "*" : "")
        }
        switch tier {
        case .phrase: return terms.joined(separator: " + ")
        case .wordsApart: return words.count > 1 ? terms.joined(separator: " AND ") : nil
        case .unfinishedWord:
            return try WordIndex.speech.completions(of: last, in: db).map {
                (terms.dropLast() + [$0]).joined(separator: " AND ")
            }
        }
    }

    /// The cue that has the phrase, or the few that it runs across, or else the one with the most of its words.
    private func bestSpan(in cues: [TranscriptFile.Cue]) -> ClosedRange<Int>? {
        // As `Data`, whose search is many times faster than that of an array.
        let spaced = { (words: [String]) in Data((" " + words.joined(separator: " ")).utf8.map(\.asciiLowercased)) }
        let texts = cues.map { spaced(SearchWords.query($0.text)) }
        var whole = Data()
        var ends: [Int] = []
        for text in texts {
            whole.append(text)
            ends.append(whole.count)
        }
        whole.append(0x20)
        let phrase = spaced(words)
        if let start = (whole.range(of: phrase + [0x20]) ?? whole.range(of: phrase))?.lowerBound,
            let first = ends.firstIndex(where: { $0 > start }),
            let last = ends.firstIndex(where: { $0 >= start + phrase.count })
        {
            return first...last
        }
        let needles = words.map { spaced([$0]) }
        let scores = texts.map { text in needles.filter { text.range(of: $0) != nil }.reduce(0) { $0 + $1.count } }
        return scores.max().flatMap(scores.firstIndex).map { $0...$0 }
    }
}
