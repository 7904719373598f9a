import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct BookTests {
    static let entry = """
        {"title": "Git, in Depth ", "authors": "Lamp Studio, Moth Press ", "tags": "version control, GIT,", "favorite": true,
         "image_url": "file:///etc/cover.png", "pdf_url": "https://cdn.example/git%20book.pdf"}
        """
    let catalogURL = "https://feeds.example/books.json"
    let pdfURL = "https://cdn.example/git%20book.pdf"
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
        fixture.web.serve(catalogURL, .text(Self.entry))
    }

    func upload(_ bytes: [UInt8], as user: User = .owner) async throws -> LibraryItem {
        let book = try await fixture.library.importer(for: user).add(upload: bytes, name: "Guide.pdf").entries[0].item
        try await fixture.library.bookIndexer.catchUp()
        return book
    }

    func search(_ text: String) async throws -> [String] {
        try await fixture.library.finder(for: .owner).search(SearchRequest(text, limit: 9), in: "library")[0].items.map
        {
            "\($0.title) \($0.kept?.match?.section ?? -1) \($0.kept?.match?.text ?? "")"
        }
    }

    @Test func aCatalogIsFetchedOnceAndAddsNothingTwice() async throws {
        for _ in 1...2 { try await fixture.add(catalogURL) }
        let file = try fixture.folder.write("\u{FEFF}[\(Self.entry), {\"pdf_url\": \"x\"}]".utf8, to: "books.json")
        #expect(try await fixture.add(file).failures.description.contains("entry 2 has no title"))
        let books = try await fixture.items.all(ItemQuery())
        #expect(books.titles == ["Git, in Depth"] && books[0].creators == ["Lamp Studio", "Moth Press"])
        #expect(books[0].tags.map(\.name) == ["Favorite", "Git", "Version control"] && books[0].imageURL == nil)
        #expect(fixture.web.requests().count == 1)
    }

    @Test func aBookIsFetchedOnceKeptAndSearched() async throws {
        let book = try await fixture.add(catalogURL).entries[0].item
        fixture.web.serve(pdfURL, .file(pdf()))
        for _ in 1...2 { #expect(try await fixture.download(book).bytes == pdf()) }
        try await fixture.library.bookIndexer.catchUp()
        #expect(try await search("lantern") == ["Git, in Depth 1 lantern"])
        #expect(fixture.web.requests(pdfURL).count == 1)
    }

    @Test(arguments: [
        (Reply.text("<html>Parked"), "web page"), (.text("", status: 404), "404"),
        (.file(pdf().prefix(300)), "cut off"),
    ])
    func aDeadLinkIsRecordedAndAFileCanBeAttached(reply: Reply, words: String) async throws {
        let book = try await fixture.add(catalogURL).entries[0].item
        fixture.web.serve(pdfURL, reply)
        _ = try await fixture.download(book)
        #expect(try await fixture.reread(book).download?.error?.description.contains(words) == true)
        let attached = try await fixture.library.books(of: .owner).attach(Upload(epub(), name: ""), to: book.id)
        #expect(
            attached?.title == book.title && attached?.download == nil && attached?.mediaType == "application/epub+zip")
        #expect(try contents(ofFile: attached?.file) == epub())
    }

    @Test func anUploadIsKeptOncePerUserAndGoesWithItsBook() async throws {
        let (book, guest) = (try await upload(pdf()), try await fixture.guest())
        #expect(try await upload(pdf()).file == book.file && book.title == "Guide")
        let theirs = try await upload(pdf(), as: guest)
        try await fixture.perform(.remove, on: book)
        try await fixture.library.housekeeping.sweep()
        #expect([book, theirs].map { File.exists($0.file ?? "") } == [false, true])
        #expect(try await contents(ofFile: upload(pdf()).file) == pdf())
    }

    @Test func searchFindsThePassage() async throws {
        let chapters = [
            "<p>Month by month, the cruellest.</p>", "<p>April is the <i>Cruellest</i>\nmonth, in a café. 東京都の蛾</p>",
            "Zebra",
        ]
        _ = try await upload(epub(title: "Land", chapters: chapters))
        _ = try await upload(epub(title: "Hidden", chapters: chapters), as: fixture.guest())
        #expect(try await search("cruellest month") == ["Land 1 Cruellest month"])
        #expect(try await search("CAFE") == ["Land 1 café"])
        #expect(try await search("京都") == ["Land 1 京都"])
        #expect(try await search("land zebra april").count == 1)
        #expect(try await search("land") == ["Land -1 "])
        #expect(try await search("april giraffe") == [])
    }

    @Test func gutenbergIsSearchedAndAddedWithNoKey() async throws {
        fixture.web.serve("https://gutendex.com/books/") {
            $0.address["page"] == nil
                ? gutendexPage(1, 2, next: "http://gutendex.com/books/?page=2") : gutendexPage(1, 3)
        }
        let search = {
            try await fixture.library.finder(for: .owner).search(SearchRequest("x", limit: 9), in: "books")[0].items
        }
        #expect(
            try await search().map { [$0.title] + $0.creators } == [
                ["Book 1", "Studio, Lamp"], ["Book 3", "Studio, Lamp"],
            ])
        let book = try await fixture.add("https://www.gutenberg.org/ebooks/3.epub.images", "gutenberg.org/ebooks/3")
            .entries
        #expect(try await search().map(\.id) == [nil] + book.map(\.item.id))
        fixture.web.serve("https://www.gutenberg.org/3.epub", .file(epub()))
        #expect(try await fixture.download(book[0].item).bytes == epub())
    }

    @Test func renamingATagMergesAcrossKindsAndABookCountsOnce() async throws {
        let (book, episode) = (
            try await fixture.add(catalogURL).entries[0].item, try await fixture.subscribe(feed(episode(1)))[0]
        )
        let (git, control) = (try Tag(validating: "git"), try Tag(validating: "version control"))
        try await fixture.perform(.tag(git), on: episode)
        try await fixture.library.changes(of: .owner).rename(git, to: control)
        #expect(
            try await fixture.items.tags() == [TagCount(name: .favorite, count: 1), TagCount(name: control, count: 2)])
        let sections = try await fixture.library.shelves(of: .owner).byTag(kind: .book)
        #expect(sections == [.favorite: [book.id], control: [book.id]])
    }

    @Test func aBookOfSeveralVolumesIsFoundAndQuotedToItsEnd() async throws {
        let filler = String(repeating: "the moths arrive ", count: 270_000)
        _ = try await upload(epub(chapters: ["<p>zebra \(filler) hawk owl</p>", "<p>Far quillwort</p>"]))
        #expect(try await search("zebra") == ["Moths 0 zebra"])
        #expect(try await search("hawk owl") == ["Moths 0 hawk owl"])
        #expect(try await search("quillwort") == ["Moths 1 quillwort"])
        #expect(try await fixture.library.bookIndexer.backlog() == 0)
    }

    @Test func aBookWhoseTextCannotBeReadSaysWhy() async throws {
        let book = try await fixture.library.importer(for: .owner).add(upload: epub(), name: "").entries[0].item
        try Data("PK\u{3}\u{4} torn".utf8).write(to: URL(filePath: try #require(book.file)))
        try await fixture.library.bookIndexer.catchUp()
        #expect(try await fixture.library.bookIndexer.backlog() == 0)
        #expect(try await fixture.library.jobs.stopped(for: .owner).map(\.error.errorCode) == [.damagedFile])
    }

    @Test func anUploadThatWasCutShortIsReportedAndMendedByAddingItAgain() async throws {
        let book = try await upload(epub())
        try Data(epub().prefix(100)).write(to: URL(filePath: try #require(book.file)))
        let findings = try await fixture.library.doctor.examine(fixing: false)
        #expect(findings.contains { $0.check == "books" && $0.status == .problem })

        let mended = try await upload(epub())
        #expect(mended.id == book.id)
        #expect(try contents(ofFile: mended.file) == epub())
    }
}
