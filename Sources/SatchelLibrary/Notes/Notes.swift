import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// One user's notes, highlights and bookmarks. They are written as changes.
package struct Notes: Sendable {
    let library: Library
    let user: User

    /// In reading order, for each item that has any, by title.
    ///
    /// - Parameter id: The one item to look at; nil for all.
    package func all(of id: String? = nil) async throws -> [(item: LibraryItem, notes: [Note])] {
        try await all(of: id, through: "change_of_notes", "TRUE")
    }

    /// The same, with the chapter that each note is in. It opens their books.
    package func withHeadings(of id: String? = nil) async throws -> [(item: LibraryItem, notes: [Note])] {
        var groups = try await all(of: id)
        for (group, (item, notes)) in groups.enumerated() {
            let headings = await library.books(of: user).headings(of: notes, in: item)
            for (index, note) in notes.enumerated() { groups[group].notes[index].heading = headings[note.id] }
        }
        return groups
    }

    /// The notes that have a position.
    package func placed() async throws -> [(item: LibraryItem, note: Note)] {
        try await all(of: nil, through: "change_of_placed_notes", "action ->> 'latitude' IS NOT NULL").flatMap {
            item, notes in
            notes.filter { $0.content.latitude != nil }.map { (item, $0) }
        }
    }

    private func all(of id: String?, through index: SQL, _ condition: SQL) async throws -> [(
        item: LibraryItem, notes: [Note]
    )] {
        try await library.items(of: user).read { reader in
            let keys: [ItemKey] =
                try id.map { [try reader.key(of: $0)] }
                ?? reader.db.values(
                    """
                    SELECT DISTINCT item_id FROM change c INDEXED BY \(index) CROSS JOIN user_item u USING (item_id, user_id)
                    WHERE c.user_id = \(user.id) AND field GLOB 'note:*' AND \(condition) AND u.removed = 0
                    """)
            return try keys.compactMap { key in
                try reader.userNotes(on: key).nonEmpty.map { (try reader.item(key), $0) }
            }
            .sorted { $0.item.title.folded < $1.item.title.folded }
        }
    }

    /// - Parameter pictureURL: Where a picture is, given its id.
    package func markdown(of id: String? = nil, pictureURL: (String) -> String) async throws -> String {
        try await withHeadings(of: id).map { item, notes in
            let byline = item.creators.nonEmpty.map { Self.escaped($0.joined(separator: ", ")) }
            let blocks = notes.flatMap { note -> [String?] in
                let content = note.content
                let heading = [item.metadata.label(of: note).map(Self.escaped), Readable.day(note.at)]
                let isBookmark = content.quote == nil && content.text == nil && content.picture == nil
                return [
                    "## " + heading.compactMap { $0 }.joined(separator: ", "),
                    isBookmark ? t("Bookmark") : nil,
                    content.quote.map { "> " + Self.escaped($0).replacing("\n", with: "\n> ") },
                    content.text.map(Self.escaped),
                    content.picture.map { "![Photo](<\(pictureURL($0))>)" },
                    content.latitude.map { "Written at <geo:\($0),\(content.longitude ?? 0)>" },
                ] + note.otherTexts.map { "Another version: " + Self.escaped($0) }
            }
            return (["# " + Self.escaped(item.title), byline] + blocks).compactMap { $0?.nonEmpty }.joined(
                separator: "\n\n")
        }.joined(separator: "\n\n")
    }

    /// So that a book's words, or a note's, are not taken for markup.
    private static func escaped(_ text: String) -> String {
        text.split(whereSeparator: \.isNewline).map { line in
            line.trimmed.replacing(/[\\`*_\[\]<>&~|]|^[#=+-]/.matchingSemantics(.unicodeScalar)) { "\\" + $0.0 }
        }.joined(separator: "  \n")
    }
}

extension Item {
    /// Where in this item a note is: a time, a chapter, a page or a part.
    package func label(of note: Note) -> String? {
        note.content.seconds.map { Readable.clock(Int($0)) } ?? note.heading
            ?? label(ofSection: note.content.section, in: note.content.format)
    }

    /// What people call a section of this book.
    ///
    /// - Parameter format: Nil for the one in which it opens.
    package func label(ofSection section: Int?, in format: BookFormat? = nil) -> String? {
        guard let section else { return nil }
        let number = section + 1
        return (format ?? bookFormat).hasPages
            ? t("Page {number}", ["number": number]) : t("Part {number}", ["number": number])
    }
}

extension ItemReader {
    private typealias Version = (id: String, at: Date, content: NoteContent?)

    /// Those of these items that the user has written a note on.
    func idsWithNotes(among ids: [String]) throws -> Set<String> {
        Set(
            try db.values(
                """
                SELECT public_id FROM item i WHERE public_id IN (SELECT value FROM json_each(\(try PackedColumn.encode(ids))))
                AND EXISTS (SELECT 1 FROM change INDEXED BY change_of_notes
                    WHERE user_id = \(user.id) AND item_id = i.id AND field GLOB 'note:*')
                """, as: String.self))
    }

    func userNotes(on key: ItemKey) throws -> [Note] {
        let changes = try db.all(
            "SELECT id, at, action FROM change WHERE user_id = \(user.id) AND item_id = \(key) AND field GLOB 'note:*' ORDER BY at, id"
        ) {
            (
                id: try $0.next(String.self), at: try $0.next(Date.self),
                action: try PackedColumn.decode($0.next()) as Action
            )
        }
        var histories: [String: [Version]] = [:]
        for case (let id, let at, .note(let note, let content)) in changes {
            histories[note, default: []].append((id, at, content))
        }
        let item = try db.publicID(of: key)
        return histories.compactMap { id, history in Self.note(id, on: item, history) }.sorted {
            $0.sortKey < $1.sortKey
        }
    }

    /// The latest version wins. Nil if that one deleted it.
    private static func note(_ id: String, on item: String, _ history: [Version]) -> Note? {
        guard let latest = history.last, var content = latest.content else { return nil }
        let start = history.lastIndex { $0.content != nil && $0.content?.replaces == nil } ?? 0
        let replaced = Set(history.flatMap { $0.content?.replaces ?? [] })
        let losers = history[start...].dropLast().filter { !replaced.contains($0.id) && $0.content != nil }
        content.replaces = nil
        return Note(
            id: id, item: item, at: latest.at, content: content, versions: losers.map(\.id) + [latest.id],
            otherTexts: losers.compactMap { $0.content?.text?.nonEmpty }.filter { $0 != content.text }.withoutRepeats())
    }
}
