import SQLite
import SatchelFeeds

/// The words under which an item is found.
struct IndexedWords: Sendable {
    let title: String
    /// Title, creators and notes together, so that a query's words may be spread over them.
    let text: String

    init(title: String, creators: String?, notes: String?) {
        self.title = SearchWords.indexed(Array(title.utf8))
        text = SearchWords.indexed(Array("\(title) \(creators ?? "") ".utf8) + HTMLText.words(of: notes ?? ""))
    }
}

/// Two full-text indexes: a small one of titles, which ranks first, and one of all text.
struct SearchIndex {
    /// Added to the row id of an item that has no parent, so that a backward scan meets shows before episodes.
    static let topLevelOffset: Int64 = 1 << 40

    let db: Connection

    func add(_ words: IndexedWords, key: ItemKey, isTopLevel: Bool) throws {
        try write(nil, words, key: key, isTopLevel: isTopLevel)
    }

    func remove(_ words: IndexedWords, key: ItemKey, isTopLevel: Bool) throws {
        try write("delete", words, key: key, isTopLevel: isTopLevel)
    }

    private func write(_ command: String?, _ words: IndexedWords, key: ItemKey, isTopLevel: Bool) throws {
        let rowID = key + (isTopLevel ? Self.topLevelOffset : 0)
        try db.run(
            "INSERT INTO title_search (title_search, rowid, words) VALUES (\(command), \(rowID), \(words.title))")
        try db.run("INSERT INTO text_search (text_search, rowid, words) VALUES (\(command), \(rowID), \(words.text))")
    }
}
