import Foundation
import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The books, for reading apps.
enum OPDSRoutes {
    private static let pageSize = 50

    static let all: [Route] =
        [
            route("GET /opds", start), route("GET /opds/opensearch.xml", searchDescription),
            route("GET /opds/new") { try await books(t("Newest"), $0) { _ in } },
            route("GET /opds/titles") { try await books(t("By title"), $0) { $0.order = .title } },
            route("GET /opds/search") { context in
                try await books(t("Search"), context) { $0.text = context.query["q"] ?? "" }
            },
            route("GET /opds/tags", tags),
            route("GET /opds/authors") { try await headings(of: .author, t("By author"), $0) },
            route("GET /opds/series") { try await headings(of: .series, t("By series"), $0) },
            route("GET /opds/books/{id}/cover.jpg") { try await cover(size: 640, $0) },
            route("GET /opds/books/{id}/thumbnail.jpg") { try await cover(size: 160, $0) },
        ]
        + BookFormat.allCases.map { format in
            route("GET /opds/books/{id}/book.\(format.rawValue)") { try await file(in: format, $0) }
        }

    private static func route(_ line: String, _ handle: @escaping @Sendable (UserContext) async throws -> Response)
        -> Route
    {
        .app(line, scope: .books, handle)
    }

    @Sendable private static func start(_ context: UserContext) -> Response {
        OPDSFeed(title: "Satchel", context: context).response(folders: [
            .init(
                title: t("Newest"), summary: t("Added last"), link: Link("opds", "new"),
                relation: "http://opds-spec.org/sort/new"),
            .init(title: t("By title"), summary: t("From A to Z"), link: Link("opds", "titles")),
            .init(title: t("By author"), summary: t("From A to Z"), link: Link("opds", "authors"), kind: .navigation),
            .init(title: t("By series"), summary: t("From A to Z"), link: Link("opds", "series"), kind: .navigation),
            .init(title: t("By tag"), summary: t("Favorite first"), link: Link("opds", "tags"), kind: .navigation),
        ])
    }

    /// KOReader fills in `{searchTerms}` and no other placeholder.
    @Sendable private static func searchDescription(_ context: UserContext) async throws -> Response {
        let document: HTML = """
            <OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
            <ShortName>Satchel</ShortName><Description>\(t("Titles, authors and text"))</Description>
            <Url type="\(OPDSFeed.Kind.acquisition.mediaType)" template="\(try await context.base.publicOrigin)/opds/search?q={searchTerms}"/>
            </OpenSearchDescription>
            """
        return .xml(document, type: OPDSFeed.searchType)
    }

    private static func books(_ title: String, _ context: UserContext, narrow: (inout ItemQuery) throws -> Void)
        async throws
        -> Response
    {
        var query = ItemQuery(kind: .book, limit: pageSize)
        query.cursor = context.query["cursor"]
        try narrow(&query)
        let page = try await context.items.page(query)
        return OPDSFeed(title: title, context: context, next: page.next)
            .response(books: try await context.bookshelf.entries(page.items.map(\.id)))
    }

    @Sendable private static func tags(_ context: UserContext) async throws -> Response {
        if let tag = try context.query["name"].map(Tag.init(validating:)) {
            return try await books(tag.label, context) { (query: inout ItemQuery) in
                (query.tag, query.order) = (tag, .title)
            }
        }
        let sections = try await context.shelves.byTag(kind: .book)
        let tags = sections.keys.compactMap { $0 }.sorted()
        let start = try context.query.number("cursor", in: 0...Int(Int32.max)) ?? 0
        let shown = tags.dropFirst(start).prefix(pageSize).map { ($0.name, $0.label, sections[$0]?.count ?? 0) }
        return folders(
            t("By tag"), shown, next: start + pageSize < tags.count ? String(start + pageSize) : nil, context)
    }

    /// The authors or the series, or the books of the one that is named.
    private static func headings(of facet: Facet, _ title: String, _ context: UserContext) async throws -> Response {
        if let name = context.query["name"] {
            return try await books(name, context) { query in
                query.books.names[facet] = name
                query.order = .series
            }
        }
        let page = try await context.shelves.headings(
            of: facet, kind: .book, after: context.query["cursor"], limit: pageSize)
        return folders(title, page.items.map { ($0.name, $0.name, $0.count) }, next: page.next, context)
    }

    private static func folders(
        _ title: String, _ shown: [(name: String, label: String, count: Int)], next: String?, _ context: UserContext
    ) -> Response {
        let folders = shown.map {
            OPDSFeed.Folder(
                title: $0.label, summary: t("{count} book", plural: "{count} books", count: $0.count),
                link: Link(segments: context.request.segments).with("name", $0.name))
        }
        return OPDSFeed(title: title, context: context, next: next).response(folders: folders)
    }

    private static func cover(size: Int, _ context: UserContext) async throws -> Response {
        _ = try await context.bookshelf.book(context.parameter)
        var artwork = context.library.artwork
        artwork.format = .jpeg
        return .image(try await artwork.image(of: context.parameter, for: context.user, size: size))
    }

    /// KOReader takes the file's name from the plain `filename`, which has to be ASCII.
    private static func file(in asked: BookFormat, _ context: UserContext) async throws -> Response {
        let book = try await context.bookshelf.fetched(context.parameter)
        // A catalog may have been wrong about the format of a file that had not been fetched.
        let format = book.book?.formats?.contains(asked) == true ? asked : book.bookFormat
        let isSafe = { (character: Character) in
            character.isLetter || character.isNumber || " .,-()".contains(character)
        }
        let stem = String((book.creators.prefix(1) + [book.title]).joined(separator: " - ").filter(isSafe).prefix(100))
        let plain = stem.decomposedStringWithCanonicalMapping.unicodeScalars.filter(\.isASCII)
        let ending = "." + format.rawValue
        let name = String(plain).contains(where: \.isLetter) ? String(plain).trimmed : context.parameter
        await context.bookshelf.note(fileName: name + ending, format: format, of: book.id)
        return try await MediaRoutes.send(context.playback.file(of: book.id, format: format), for: context.request)
            .setting(
                "Content-Disposition",
                #"attachment; filename="\#(name + ending)"; filename*=UTF-8''\#((stem + ending).escapedForURL)"#)
    }
}

extension UserContext {
    fileprivate var bookshelf: Bookshelf { base.library.bookshelf(of: user) }
}
