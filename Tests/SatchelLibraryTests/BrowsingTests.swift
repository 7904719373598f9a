import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// Books by author, series, rating and language.
struct BrowsingTests {
    let fixture: Fixture
    let books: [String: LibraryItem]

    var shelves: Shelves { fixture.library.shelves(of: .owner) }

    init() async throws {
        fixture = try Fixture()
        let rows = [
            ("Tide", "Ann Reed", "10", "en-GB", 6), ("Ferry", "Reed, Ann", "1", "eng", 10),
            ("Slack", "ann réed", "2.5", "en", 0), ("Knots", "Zoe Ito", "", "pt", 8),
        ]
        var books: [String: LibraryItem] = [:]
        for (title, author, number, language, rating) in rows {
            let series =
                #"<meta name="calibre:series" content="The Tales"/><meta name="calibre:series_index" content="\#(number)"/>"#
            let metadata = """
                <dc:creator>\(author)</dc:creator><dc:language>\(language)</dc:language>
                <meta name="calibre:rating" content="\(rating)"/>\(number.isEmpty ? "" : series)
                """
            books[title] = try await fixture.library.importer(for: .owner).add(
                upload: epub(title: title, metadata: metadata)
            )
            .entries[0].item
        }
        self.books = books
    }

    /// One at a time, so that every cursor is used.
    func titles(_ order: ItemQuery.Order = .newest, _ names: [Facet: String] = [:], minimumRating: Double? = nil)
        async throws -> [String]
    {
        var query = ItemQuery(limit: 1)
        query.order = order
        query.books.names = names
        query.books.minimumRating = minimumRating
        var titles: [String] = []
        repeat {
            let page = try await fixture.items.page(query)
            titles += page.items.titles
            query.cursor = page.next
        } while query.cursor != nil
        return titles
    }

    func perform(_ action: Action, on title: String) async throws {
        try await fixture.perform(action, on: #require(books[title]))
    }

    @Test func listsAreSortedAndNarrowed() async throws {
        #expect(try await titles(.newest, [.series: "tales"]) == ["Ferry", "Slack", "Tide"])
        #expect(try await titles(.author) == ["Knots", "Ferry", "Slack", "Tide"])
        #expect(try await titles(.rating) == ["Ferry", "Knots", "Tide", "Slack"])
        #expect(try await titles(.title, [.author: "Ann Reed"], minimumRating: 6) == ["Ferry", "Tide"])
        #expect(try await titles(.title, [.language: "en", .format: "epub"]) == ["Ferry", "Slack", "Tide"])
        #expect(try await titles(.newest, [.format: "pdf"]).isEmpty)
        #expect(try await shelves.choices(of: .language) == ["en", "pt"])
    }

    @Test func editsRatingsAndRemovalsMoveABook() async throws {
        var edits = BookEdits(creators: ["Ann Reed"])
        edits.series = "The Tales"
        edits.seriesIndex = 2
        try await perform(.edit(edits), on: "Knots")
        try await perform(.rate(9), on: "Slack")
        try await perform(.remove, on: "Ferry")
        #expect(try await titles(.newest, [.series: "The Tales"]) == ["Knots", "Slack", "Tide"])
        #expect(try await titles(.rating) == ["Slack", "Knots", "Tide"])
        let authors = try await shelves.headings(of: .author, kind: .book, after: nil, limit: 5)
        #expect(authors.items.map(\.count) == [3])
        let others = fixture.library.shelves(of: try await fixture.guest())
        #expect(try await others.headings(of: .author, kind: nil, after: nil, limit: 5).items.isEmpty)
        #expect(try await others.choices(of: .language).isEmpty)
    }

    @Test func aSeriesSaysWhatToReadNext() async throws {
        #expect(try await shelves.nextToRead(in: "The Tales")?.title == "Ferry")
        try await perform(.played(true), on: "Slack")
        #expect(try await shelves.nextToRead(in: "The Tales")?.title == "Tide")
        try await perform(.played(true), on: "Tide")
        #expect(try await shelves.nextToRead(in: "The Tales")?.title == "Ferry")
        #expect(try await shelves.successor(of: #require(books["Ferry"]))?.title == "Slack")
        #expect(try await shelves.successor(of: #require(books["Tide"])) == nil)
    }
}
