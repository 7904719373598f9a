import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct NoteTests {
    let fixture: Fixture
    let book: LibraryItem
    let ids = (0..<5).map { _ in UUID().uuidString.lowercased() }

    init() async throws {
        fixture = try Fixture()
        book = try await fixture.library.importer(for: .owner).add(upload: epub()).entries[0].item
    }

    /// Sends change number `index`, made that many seconds after the first.
    @discardableResult
    func send(_ index: Int, _ fields: String, type: String = "note") async throws -> Change.Status {
        let json =
            #"{"id": "\#(ids[index])", "at": "2026-01-31T08:15:0\#(index)Z", "type": "\#(type)", "item": "\#(book.id)", \#(fields)}"#
        let change = try JSONDecoder().decode(ReceivedChange.self, from: Data(json.utf8))
        return try await fixture.library.changes(of: .owner).receive([change], shiftedBy: 0)[0].status
    }

    func notes() async throws -> [Note] { try await fixture.library.notes(of: .owner).all().flatMap(\.notes) }

    @Test(arguments: [[0, 1, 2], [2, 1, 0], [1, 0, 2], [2, 0, 1]])
    func whenEditsCollideTheLosingTextIsKeptInAnyOrder(order: [Int]) async throws {
        let edit = { (text: String) in #""note": "\#(ids[0])", "text": "\#(text)", "replaces": ["\#(ids[0])"]"# }
        for index in order { try await send(index, [#""text": "first""#, edit("phone"), edit("desk")][index]) }
        let note = try #require(await notes().first)
        #expect((note.id, note.content.text, note.otherTexts) == (ids[0], "desk", ["phone"]))

        try await send(3, #""note": "\#(ids[0])", "text": "both", "replaces": \#(note.versions)"#)
        #expect(try await notes().map(\.otherTexts) == [[]])
    }

    @Test func aNoteIsFoundUntilItIsChangedOrDeleted() async throws {
        let found = { (text: String) in
            try await fixture.items.addingPassages(to: fixture.items.all(ItemQuery(text: text)), for: text).map(
                \.match?.note)
        }
        try await send(0, #""text": "Ask about lanterns", "section": 1"#)
        #expect(try await found("lantern") == [ids[0]])
        try await send(1, #""note": "\#(ids[0])", "text": "Candles""#)
        #expect(try await [found("lantern"), found("candles")] == [[], [ids[0]]])
        try await send(2, #""note": "\#(ids[0])""#, type: "unnote")
        #expect(try await found("candles").isEmpty)
        #expect(try await notes().isEmpty)
    }

    @Test func exportsMarkdownInWhichTextStaysText() async throws {
        let picture = try await fixture.library.pictures(of: .owner).add(image())
        try await send(
            0,
            ##""section": 1, "quote": "A hawk\nhovers", "text": "# <b>[x](y)", "picture": "\##(picture)", "latitude": -1.5, "longitude": 2"##
        )
        #expect(
            try await fixture.library.notes(of: .owner).markdown { _ in "photo.png" }.split(separator: "\n\n") == [
                "# Moths", "Lamp Studio", "## Part 2, 2026-01-31", "> A hawk  \n> hovers", "\\# \\<b\\>\\[x\\](y)",
                "![Photo](<photo.png>)", "Written at <geo:-1.5,2.0>",
            ])
    }

    @Test func exportsABookmarkAsSuch() async throws {
        try await send(0, #""section": 1"#)
        let markdown = try await fixture.library.notes(of: .owner).markdown { _ in "photo.png" }
        #expect(markdown.hasSuffix("## Part 2, 2026-01-31\n\nBookmark"))
    }

    @Test(arguments: [
        #""latitude": 91, "longitude": 0"#, #""latitude": 1"#, #""section": -1"#, #""picture": "../../satchel.db""#,
        #""note": "7""#,
    ])
    func rejectsWhatMakesNoSense(fields: String) async throws {
        #expect(try await send(0, fields) == .rejected)
    }
}
