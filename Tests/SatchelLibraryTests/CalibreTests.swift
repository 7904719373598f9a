import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct CalibreTests {
    let fixture: Fixture
    let calibre: CalibreLibrary

    init() throws {
        fixture = try Fixture()
        calibre = try CalibreLibrary()
        try calibre.write(epub(title: "As it was bought", metadata: ""), to: "Tide.epub")
        try calibre.write(pdf(), to: "Tide.pdf")
    }

    func books(of user: User = .owner) async throws -> [LibraryItem] {
        try await fixture.library.items(of: user).all(ItemQuery(kind: .book))
    }

    func onlyBook() async throws -> LibraryItem {
        try await fixture.library.bookIndexer.catchUp()
        let books = try await books()
        #expect(books.count == 1)
        return try #require(books.first)
    }

    @discardableResult
    func rescan() async throws -> [Failure] { try await fixture.library.folders.rescan().failures }

    @Test func aBooksFormatsAreOneBookAsCalibreDescribesIt() async throws {
        try calibre.writeDatabase(formats: ["EPUB", "PDF", "TXT", "ORIGINAL_EPUB"])
        try calibre.write("Words".utf8, to: "Tide.txt")
        try calibre.write(epub(), to: "Tide.original_epub")
        try calibre.write(pdf(pages: ["A map"]), to: "data/map.pdf")
        try calibre.write(image(filledWith: 7), to: "cover.jpg")
        let report = try await fixture.add(calibre.path)
        #expect(report.failures.isEmpty)
        #expect(report.skipped.isEmpty)

        let book = try await onlyBook()
        var expected = BookDetails()
        expected.subjects = ["Sea", "Night"]
        expected.language = "de"
        expected.hasCover = true
        expected.series = "Tales"
        expected.seriesIndex = 2.5
        expected.rating = 6
        expected.formats = [.epub, .pdf, .txt]
        #expect(book.book == expected)
        #expect(book.creators == ["Ann Reed", "Ito, Ben"])
        #expect(
            try await fixture.library.artwork.image(of: book.id, for: .owner, size: nil).data
                == Data(image(filledWith: 7)))
        for words in ["hawk", "tales"] {
            #expect(try await fixture.items.all(ItemQuery(text: words)).titles == ["The Tide"])
        }
    }

    @Test func editsInCalibreArriveAndAUsersOwnBeatThem() async throws {
        try calibre.writeDatabase()
        let guest = try await fixture.guest()
        _ = try await fixture.library.folders.add(calibre.path, shared: true, as: .owner)
        let book = try await onlyBook()
        let (sea, boats) = (try Tag(validating: "sea"), try Tag(validating: "boats"))
        try await fixture.perform(.edit(BookEdits(title: "Mine")), .rate(2), .tag(sea), .untag(boats), on: book)

        try FileManager.default.moveItem(atPath: calibre.path + "/Ann Reed", toPath: calibre.path + "/Cy Dunn")
        try calibre.run(
            """
            UPDATE books SET title = 'The Ebb', path = 'cy dunn/The Tide (1)'; UPDATE series SET name = 'Yarns';
            UPDATE books_ratings_link SET rating = 2; DELETE FROM books_tags_link; INSERT INTO books_tags_link VALUES (1, 1, 3);
            """)
        #expect(try await rescan().isEmpty)
        let mine = try await onlyBook()
        #expect((mine.id, mine.title, mine.tags) == (book.id, "Mine", [sea]))
        #expect((mine.book?.series, mine.book?.rating) == ("Yarns", 2))
        let theirs = try #require(await books(of: guest).first)
        #expect((theirs.title, theirs.tags, theirs.book?.rating) == ("The Ebb", [boats], 10))
        #expect(try await fixture.items.all(ItemQuery(text: "yarns")).count == 1)
        #expect(try await fixture.items.all(ItemQuery(text: "tales")).isEmpty)
    }

    @Test(arguments: [BookFormat.epub, .pdf])
    func formatsThatWereSeparateBooksAreMergedWithTheirPlacesNotesAndIDs(readLast: BookFormat) async throws {
        let separate = try await fixture.add(calibre.path).entries.map(\.item)
        for book in separate.sorted(by: { $1.bookFormat == readLast }) {
            try await fixture.send("location", #""item": "\#(book.id)", "section": 1"#)
            try await fixture.send("note", #""item": "\#(book.id)", "section": 0, "text": "\#(book.bookFormat)""#)
            try await fixture.perform(.tag(Tag(validating: book.bookFormat.rawValue)), on: book)
        }
        try calibre.writeDatabase()
        try await rescan()

        let book = try await onlyBook()
        #expect(book.bookFormat == readLast)
        #expect(book.location == BookLocation(section: 1))
        #expect(book.tags.map(\.name) == ["Epub", "Night", "Pdf", "Sea"])
        for old in separate { #expect(try await fixture.reread(old).id == book.id) }
        let notes = try await fixture.library.notes(of: .owner).all().flatMap(\.notes).map(\.content)
        #expect(notes.count == 2)
        for note in notes { #expect((note.format ?? readLast).rawValue == note.text) }
        #expect(try await fixture.library.doctor.examine(fixing: false).allSatisfy { $0.status != .problem })
    }

    @Test func aBookThatAnExportBroughtIsMergedOnceItsFileHasBeenRead() async throws {
        let upload = try await fixture.add(calibre.path + "/Ann Reed/The Tide (1)/Tide.epub").entries[0].item
        try await fixture.perform(.location(BookLocation(section: 1)), on: upload)
        let copy = try await fixture.copiedByExport(serving: feed())
        try calibre.writeDatabase()
        try await copy.add(calibre.path)
        try await copy.library.bookIndexer.catchUp()
        let books = try await copy.items.all(ItemQuery(kind: .book))
        #expect(books.titles == ["The Tide"])
        #expect(books.first?.location?.section == 1)
    }

    @Test func placesStayWithTheirFormatWhenABetterOneComesAndGoes() async throws {
        try calibre.writeDatabase(formats: ["TXT"])
        try calibre.write("Words".utf8, to: "Tide.txt")
        let book = try await fixture.add(calibre.path).entries[0].item
        try await fixture.send("location", #""item": "\#(book.id)", "section": 1"#)
        try await fixture.send("note", #""item": "\#(book.id)", "section": 0"#)
        for (edit, mark) in [
            ("INSERT INTO data VALUES (1, 'EPUB', 'Tide')", BookFormat.txt),
            ("DELETE FROM data WHERE format = 'EPUB'", nil),
        ] {
            try calibre.run(edit)
            try await rescan()
            #expect(try await onlyBook().location?.format == mark)
            #expect(try await fixture.library.notes(of: .owner).all().flatMap(\.notes).map(\.content.format) == [mark])
        }
    }

    @Test func aPrivateCopyOfASharedLibraryStaysPrivate() async throws {
        let guest = try await fixture.guest()
        try calibre.writeDatabase()
        _ = try await fixture.library.folders.add(calibre.path, shared: true, as: .owner)
        let copy = try CalibreLibrary()
        try copy.write(epub(), to: "Tide.epub")
        try copy.writeDatabase()
        try copy.run("UPDATE books SET title = 'Private'")
        try await fixture.add(copy.path)
        try FileManager.default.removeItem(atPath: calibre.path + "/Ann Reed")
        try await rescan()
        #expect(try await books(of: guest).titles == ["The Tide"])
        #expect(try await books(of: guest).map(\.file) == [nil])
    }

    @Test func aRecordingInCalibreIsDescribedByIt() async throws {
        try calibre.writeDatabase(formats: ["M4B"])
        try calibre.write(wave(seconds: 1), to: "Tide.m4b")
        try calibre.write("<package><title>The Tide</title></package>".utf8, to: "metadata.opf")
        let items = try await fixture.add(calibre.path).entries.map(\.item)
        #expect(items.titles == ["The Tide"])
        #expect(items.map(\.kind) == [.audiobook])
    }

    @Test func aTornFormatIsNamedAndTheOthersGoIn() async throws {
        try calibre.writeDatabase(formats: ["EPUB", "PDF", "AZW3"])
        try calibre.write(epub().prefix(99), to: "Tide.epub")
        try calibre.write(mobi(isLocked: true), to: "Tide.azw3")
        try calibre.run("INSERT INTO books (id, title, path) VALUES (2, 'Wished for', '../elsewhere')")
        let report = try await fixture.add(calibre.path)
        #expect(report.failures.map { ErrorRecord($0.error).errorCode } == [.encryptedFile, .damagedFile])
        #expect(report.skipped.map(\.description) == ["Wished for: Calibre has no file for it"])
        #expect(try await onlyBook().book?.formats == [.pdf])
    }

    @Test(arguments: [false, true])
    func withoutADatabaseEachBooksOwnDescriptionCounts(isDatabaseTorn: Bool) async throws {
        let package = """
            <package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>The Tide</dc:title>
            <meta name="calibre:series" content="Tales"/><meta name="calibre:rating" content="8.0"/></metadata></package>
            """
        try calibre.write(package.utf8, to: "metadata.opf")
        if isDatabaseTorn { try calibre.folder.write("SQLite format 3\0 and no more".utf8, to: "metadata.db") }
        #expect(try await fixture.add(calibre.path).failures.count == (isDatabaseTorn ? 1 : 0))
        let book = try await onlyBook()
        #expect((book.title, book.book?.series, book.book?.rating) == ("The Tide", "Tales", 8))
        #expect(book.book?.formats == [.epub, .pdf])
    }

    @Test func anUnchangedRescanOpensNoBookAndWritesNothingBesideIt() async throws {
        try calibre.writeDatabase()
        try calibre.run("PRAGMA journal_mode = WAL")
        let path = try calibre.write(epub(), to: "Tide.epub")
        let time: [FileAttributeKey: Any] = [.modificationDate: Date(timeIntervalSince1970: 1000)]
        for path in [path, calibre.path] { try FileManager.default.setAttributes(time, ofItemAtPath: path) }
        try await fixture.add(calibre.path)
        try calibre.write(epub().map { _ in 0 }, to: "Tide.epub")
        try FileManager.default.setAttributes(time, ofItemAtPath: path)
        #expect(try await rescan().isEmpty)
        #expect(File.modified(calibre.path) == Date(timeIntervalSince1970: 1000))
    }

    @Test func aFolderWithNoBookIsNotAdded() async throws {
        let empty = try TemporaryFolder()
        #expect(try await fixture.add(empty.path).failures.count == 1)
        try empty.write("Words".utf8, to: "notes.txt")
        #expect(try await fixture.add(empty.path).failures.count == 1)
        #expect(try await fixture.library.folders.all().isEmpty)
    }

    @Test func anUnzippedBookIsTheSameInAFolderAndOnItsOwn() async throws {
        let shelf = try TemporaryFolder()
        let files = [
            "META-INF/container.xml": #"<container><rootfile full-path="a.opf"/></container>"#,
            "1.html": "<p>Puffins</p>",
            "a.opf": #"<package><title>Salt</title><item id="a" href="1.html"/><itemref idref="a"/></package>"#,
        ]
        for (name, text) in files { try shelf.write(text.utf8, to: "Salt.epub/" + name) }
        let report = try await fixture.add(shelf.path)
        #expect(report.skipped.isEmpty)
        #expect(try await fixture.add(shelf.path + "/Salt.epub").entries.map(\.isNew) == [false])
        try shelf.write("<p>Gannets</p>".utf8, to: "Salt.epub/1.html")
        try await rescan()
        #expect(try await onlyBook().id == report.entries.first?.item.id)
        #expect(try await fixture.items.all(ItemQuery(text: "gannets")).titles == ["Salt"])
    }
}
