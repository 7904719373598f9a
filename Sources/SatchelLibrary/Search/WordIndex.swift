import SQLite
import SatchelBase

/// An index whose words can be listed.
enum WordIndex {
    case titles, text, speech

    /// Beginnings up to this long have entries of their own.
    private static let longestIndexedPrefix = 3
    private static let completionLimit = 100

    var table: SQL {
        switch self {
        case .titles: "title_search"
        case .text: "text_search"
        case .speech: "speech_search"
        }
    }

    private var vocabulary: SQL {
        switch self {
        case .titles: "title_word"
        case .text: "text_word"
        case .speech: "speech_word"
        }
    }

    /// An expression for the words with this beginning, or nil if there is none. It may leave out the beginning itself.
    ///
    /// Given `word*`, FTS5 first merges every occurrence of every such word, which among a million items takes a tenth
    /// of a second. Given the words themselves, it reads only as far as the results go.
    func completions(of beginning: String, in db: Connection) throws -> String? {
        let anyEnding = "\"\(beginning)\"*"
        // Speech has no such entries, which would make its index half as large again.
        guard beginning.unicodeScalars.count > Self.longestIndexedPrefix else {
            return self == .speech ? nil : anyEnding
        }
        let start = beginning.utf8.map(\.asciiLowercased)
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
