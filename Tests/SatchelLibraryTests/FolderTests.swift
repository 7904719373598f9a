import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct FolderTests {
    let fixture: Fixture
    let shelf: TemporaryFolder

    init() throws {
        (fixture, shelf) = (try Fixture(), try TemporaryFolder())
        try shelf.write(epub(), to: "a/moths.epub")
    }

    func books(of user: User = .owner) async throws -> [LibraryItem] {
        var query = ItemQuery(limit: .max)
        query.order = .title
        return try await fixture.library.items(of: user).all(query)
    }

    @discardableResult
    func rescan() async throws -> [Failure] { try await fixture.library.folders.rescan().failures }

    @Test func eachSkippedFileIsNamedAndTheRestGoIn() async throws {
        let files = [
            "b/copy": epub(), "Field guide.PDF": pdf(), "torn.epub": Array(epub().prefix(99)),
            "page.pdf": Array("<html>".utf8),
            "old.djvu": Array("AT&TFORM".utf8), "a/cover.jpg": image(), ".hidden.epub": [],
        ]
        for (name, bytes) in files { try shelf.write(bytes, to: name) }
        try FileManager.default.createSymbolicLink(atPath: shelf.path + "/a/loop", withDestinationPath: shelf.path)
        let report = try await fixture.add(shelf.path)
        let short = { (line: String) in line.replacing(shelf.path + "/", with: "") }
        #expect(report.entries.map(\.item.title) == ["Field guide", "Moths"])
        #expect(
            report.skipped.map(\.description).map(short) == [
                "b/copy: a copy of a/moths.epub", "old.djvu: a DJVU file, which Satchel does not read",
            ])
        #expect(report.failures.map { short($0.title ?? "") } == ["page.pdf", "torn.epub"])
        #expect(try await books().map(\.tags.description) == ["[]", "[Insects]"])
        #expect(try await rescan().isEmpty)
        #expect(try await fixture.add(shelf.path + "/a").entries.map(\.isNew) == [false])
    }

    @Test func anUnchangedRescanReadsNothing() async throws {
        let path = shelf.path + "/a/moths.epub"
        let time: [FileAttributeKey: Any] = [.modificationDate: Date(timeIntervalSince1970: 1000)]
        try FileManager.default.setAttributes(time, ofItemAtPath: path)
        try await fixture.add(shelf.path)
        try shelf.write(epub(title: "Lamps"), to: "a/moths.epub")
        try FileManager.default.setAttributes(time, ofItemAtPath: path)
        try await rescan()
        #expect(try await books().titles == ["Moths"])
    }

    @Test func aBookKeepsWhatWasDoneThroughAMoveAnAbsenceAndANewEdition() async throws {
        let book = try await fixture.add(shelf.path).entries[0].item
        try await fixture.perform(.tag(.favorite), .location(BookLocation(section: 1)), on: book)
        try FileManager.default.removeItem(atPath: shelf.path + "/a")
        try await rescan()
        #expect(try await books().map(\.file) == [nil])

        let moved = try shelf.write(epub(), to: "b/renamed.epub")
        try await rescan()
        #expect(try await books().map(\.file) == [moved])
        try shelf.write(epub(title: "Moths, revised", chapters: ["Beetles"]), to: "b/renamed.epub")
        try await rescan()
        try await fixture.library.bookIndexer.catchUp()
        let revised = try #require(await fixture.items.all(ItemQuery(text: "beetles")).first)
        #expect(
            (revised.id, revised.title, revised.tags.first, revised.location?.section) == (
                book.id, "Moths, revised", .favorite, 1
            ))
    }

    @Test(arguments: 0..<8 as Range<UInt64>)
    func tagsFollowTheirBooksHoweverFilesAreShuffledAndRevised(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let (titles, paths) = (
            ["Ants", "Bees", "Crickets", "Damsels", "Earwigs"], ["a/1", "a/2", "a/3", "b/1", "b/2"]
        )
        try FileManager.default.removeItem(atPath: shelf.path + "/a/moths.epub")
        for round in 0..<4 {
            for path in paths {
                // Some are left out, some are there twice, and some are of a new edition.
                let bytes = epub(title: random.pick(titles), chapters: ["Edition \(round / 2)"])
                try shelf.write(bytes, to: path + ".epub")
                let time = Date(timeIntervalSince1970: Double(round))
                try FileManager.default.setAttributes(
                    [.modificationDate: time], ofItemAtPath: "\(shelf.path)/\(path).epub")
            }
            if round == 0 { for folder in ["/a", "/b"] { try await fixture.add(shelf.path + folder) } }
            #expect(try await rescan().isEmpty)
            let found = try await books()
            #expect(found.titles == found.titles.withoutRepeats())
            for book in found {
                let own = try Tag(validating: book.title)
                #expect(book.tags.allSatisfy { $0 == own || $0.name == "Insects" })
                try await fixture.perform(.tag(own), on: book)
            }
        }
    }

    @Test func aBookThatWasRemovedOrAddedOnItsOwnIsNotTheFoldersToDecide() async throws {
        let kept = try shelf.write(epub(title: "Kept"), to: "a/kept.epub")
        let moths = try await fixture.add(shelf.path + "/a").entries[1].item
        try await fixture.perform(.remove, on: moths)
        #expect(try await fixture.add(shelf.path).entries.map(\.item.title) == ["Kept"])
        try await fixture.add(kept)
        try await fixture.library.folders.remove(shelf.path)
        #expect(try await books().map { $0.file?.contains("/Uploads/") } == [true])
    }

    @Test func nothingEverDeletesAFileInAFolder() async throws {
        let book = try await fixture.add(shelf.path).entries[0].item
        try await fixture.library.downloads(of: .owner).discard(book.id)
        try await fixture.perform(.remove, on: book)
        try await fixture.library.housekeeping.sweep()
        try await rescan()
        #expect(try await books().isEmpty)
        try await fixture.perform(.restore, on: book)
        try await fixture.library.folders.remove(shelf.path)
        #expect(try contents(ofFile: book.file) == epub())
        #expect(try await fixture.add(shelf.path).entries.map(\.item.id) == [book.id])
    }

    @Test func aFolderThatIsAwayIsReported() async throws {
        try await fixture.add(shelf.path + "/a")
        try FileManager.default.moveItem(atPath: shelf.path + "/a", toPath: shelf.path + "/away")
        #expect(try await rescan().description.contains("No such file"))
        #expect(try await fixture.library.folders.all().map(\.bookCount) == [1])
    }

    @Test func onlyTheOwnerNamesAFolderAndMayShareIt() async throws {
        let guest = try await fixture.guest()
        #expect(try await fixture.add(shelf.path, as: guest).failures.description.contains("only the owner"))
        try await fixture.add(shelf.path)
        #expect(try await books(of: guest).isEmpty)
        let book = try await fixture.library.folders.add(shelf.path, shared: true, as: .owner).entries[0].item
        try await fixture.perform(
            .edit(BookEdits(title: "Mine", creators: nil, language: nil, cover: nil)), on: book, as: guest)
        #expect(try await [books().titles, books(of: guest).titles] == [["Moths"], ["Mine"]])
        #expect(try await fixture.items.all(ItemQuery(text: "mine")).isEmpty)
        #expect(try await fixture.library.items(of: guest).all(ItemQuery(text: "mine")).count == 1)
        await #expect(throws: LibraryError.self) {
            try await fixture.library.books(of: guest).attach(Upload(pdf(), name: ""), to: book.id)
        }
    }

    @Test func titlesSortAsOnAShelfAndPageByKey() async throws {
        for title in ["The Zebra", "Émile", "Volume 10", "Volume 2", "eagles_", "“Apes”"] {
            try shelf.write(epub(title: title), to: title + ".epub")
        }
        try await fixture.add(shelf.path)
        var (query, titles) = (ItemQuery(limit: 2), [String]())
        query.order = .title
        repeat {
            let page = try await fixture.items.page(query)
            (titles, query.cursor) = (titles + page.items.titles, page.next)
        } while query.cursor != nil
        #expect(titles == ["“Apes”", "eagles_", "Émile", "Moths", "Volume 2", "Volume 10", "The Zebra"])
    }
}
