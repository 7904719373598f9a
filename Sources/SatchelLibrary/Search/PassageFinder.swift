import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Finds the words that made a book, a note or a transcript match. The index holds no text, so the chapter or page is read again.
struct PassageFinder: Sendable {
    private static let contextLength = 65

    let library: Library
    let user: User
    let query: String

    private enum Hit {
        case file(PassageStore.Locator)
        case note(Note)
    }

    func passage(in book: LibraryItem) async throws -> Passage? {
        switch try await bestHit(in: book) {
        case .note(let note)?:
            var passage = Self.passage(for: query, in: note.content.words)
            passage?.section = note.content.section
            passage?.startSeconds = note.content.seconds
            passage?.note = note.id
            return passage
        case .file(let locator)?:
            let path = try await library.items(of: user).read {
                try BookContents(of: $0.key(of: book.id), for: user, in: library, $0.db).textPath
            }
            guard let path else { return nil }
            // Release 0.1.0 indexed whole chapters, so the words may be in a later piece.
            var passage = try await BookText(path: path).withSection(locator.section) { text in
                TextPieces(text, from: locator.bytes).firstValue {
                    Self.passage(for: query, in: String(decoding: $0, as: UTF8.self))
                }
            }
            passage?.section = locator.section
            return passage
        case nil:
            guard book.kind.traits.opensIn == .player, !Self.isInHeading(query, of: book) else { return nil }
            return try await library.items(of: user).read {
                try SpeechSearch(db: $0.db, query: query).passage(in: $0.key(of: book.id))
            }
        }
    }

    /// A note before the book's own text, and the whole phrase before its words apart.
    private func bestHit(in book: LibraryItem) async throws -> Hit? {
        let words = SearchWords.query(query)
        guard !Self.isInHeading(query, of: book) else { return nil }
        return try await library.items(of: user).read { reader in
            let key = try reader.key(of: book.id)
            let longest = words.max { $0.count < $1.count }.map { ["\"\($0)\""] } ?? []
            let found = try (ItemSearch.passageExpressions(for: words) + longest).firstValue { expression in
                try reader.db.first(
                    """
                    SELECT section, start, field FROM passage p CROSS JOIN passage_search s ON s.rowid = p.id
                    WHERE item_id = \(key) AND (field IS NULL OR user_id = \(user.id) AND field GLOB 'note:*')
                    AND passage_search MATCH \(expression) ORDER BY field DESC, p.id LIMIT 1
                    """
                ) { (section: $0.optional(Int.self), start: $0.optional(Int.self), field: $0.optional(String.self)) }
            }
            guard let field = found?.field else {
                return found?.section.map { .file(PassageStore.Locator(section: $0, bytes: found?.start ?? 0)) }
            }
            return try reader.userNotes(on: key).first { "note:" + $0.id == field }.map(Hit.note)
        }
    }

    /// Whether an item's title and creators have all the words.
    static func isInHeading(_ query: String, of item: LibraryItem) -> Bool {
        let heading = SearchWords.query(([item.title] + item.creators).joined(separator: " "))
        return SearchWords.query(query).allSatisfy { word in heading.contains { $0.hasPrefix(word) } }
    }

    /// The query as a phrase if the text has it, else its longest word, in any case or accents.
    static func passage(for query: String, in text: String) -> Passage? {
        let scalars = Array(text.unicodeScalars)
        let (haystack, origins) = folded(scalars)
        let phrase = folded(Array(query.unicodeScalars)).text.split(separator: " ")
        let candidates =
            [Array(phrase.joined(separator: [" "]))] + phrase.sorted { $0.count > $1.count }.map(Array.init)
        let range = candidates.firstValue { needle -> Range<Int>? in
            guard let first = needle.first else { return nil }
            let start = haystack.indices.first { index in
                haystack[index] == first && (index == 0 || haystack[index - 1] == " " || SearchWords.isUnspaced(first))
                    && haystack[index...].starts(with: needle)
            }
            return start.map { origins[$0]..<origins[$0 + needle.count - 1] + 1 }
        }
        guard let range else { return nil }
        let line = { (part: ArraySlice<Unicode.Scalar>) in
            String(String.UnicodeScalarView(part)).replacing(/\s+/, with: " ")
        }
        // The context grows to whole words, where the script has spaces.
        let (first, last) = (
            max(range.lowerBound - contextLength, 0), min(range.upperBound + contextLength, scalars.count)
        )
        let start = scalars[..<first].suffix(15).lastIndex(where: \.properties.isWhitespace).map { $0 + 1 } ?? first
        let end = scalars[last...].prefix(15).firstIndex(where: \.properties.isWhitespace) ?? last
        return Passage(
            before: line(scalars[start..<range.lowerBound]), text: line(scalars[range]),
            after: line(scalars[range.upperBound..<end]))
    }

    /// With one space for whatever stands between words, and for each scalar where it came from.
    private static func folded(_ scalars: [Unicode.Scalar]) -> (text: [Unicode.Scalar], origins: [Int]) {
        var (text, origins) = ([Unicode.Scalar](), [Int]())
        for (index, scalar) in scalars.enumerated() {
            for part in scalar.folded.unicodeScalars {
                let isInWord = part.isASCII ? UInt8(part.value).isASCIIAlphanumeric : SearchWords.isPartOfWord(part)
                guard isInWord || text.last != " " else { continue }
                text.append(isInWord ? part : " ")
                origins.append(index)
            }
        }
        return (text, origins)
    }
}
