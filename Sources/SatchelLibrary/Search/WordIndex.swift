import SQLite
import SatchelBase

/// One of the two indexes of items.
enum WordIndex {
    case titles, text

    /// Beginnings up to this long have entries of their own.
    private static let longestIndexedPrefix = 3
    private static let completionLimit = 100

    var table: SQL { self == .titles ? "title_search" : "text_search" }

    /// An expression for the words with this beginning, or nil if there is none. It may leave out the beginning itself.
    ///
    /// Given `word*`, FTS5 first merges every occurrence of every such word, which among a million items takes a tenth
    /// of a second. Given the words themselves, it reads only as far as the results go.
    func completions(of beginning: String, in db: Connection) throws -> String? {
        let anyEnding = "\"\(beginning)\"*"
        guard beginning.unicodeScalars.count > Self.longestIndexedPrefix else { return anyEnding }
        let (start, vocabulary) = (
            beginning.utf8.map(\.asciiLowercased), self == .titles ? "title_word" : "text_word" as SQL
        )
        var (words, next) = ([String](), String(decoding: start, as: UTF8.self) + " ")
        while let word: String = try db.value("SELECT term FROM \(vocabulary) WHERE term >= \(next) LIMIT 1"),
            word.utf8.starts(with: start)
        {
            guard words.count < Self.completionLimit else { return anyEnding }
            words.append("\"\(word)\"")
            next = word + " "
        }
        return words.nonEmpty.map { "(\($0.joined(separator: " OR ")))" }
    }
}
