import Foundation
import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// One page of an OPDS 1.2 catalog. KOReader ignores namespaces and links with no type, so Atom has no prefix and
/// every link has one.
struct OPDSFeed {
    enum Kind: String {
        case navigation, acquisition

        var mediaType: String { "application/atom+xml;profile=opds-catalog;kind=" + rawValue }
    }

    struct Folder {
        let title: String
        let summary: String
        let link: Link
        var kind = Kind.acquisition
        var relation = "subsection"
    }

    static let root = Link("opds")
    static let searchType = "application/opensearchdescription+xml"

    let title: String
    let context: UserContext
    /// The cursor of the following page.
    var next: String?

    func response(folders: [Folder]) -> Response {
        response(
            .navigation,
            folders.map { folder in
                """
                <entry><id>urn:satchel:\(folder.link)</id><title>\(folder.title)</title><updated>\(context.library.now().formatted(.iso8601))</updated>
                <content type="text">\(folder.summary)</content>\(link(folder.relation, folder.link, folder.kind.mediaType))</entry>

                """
            })
    }

    func response(books: [Bookshelf.Entry]) -> Response {
        response(.acquisition, books.map(entry))
    }

    private func response(_ kind: Kind, _ entries: [HTML]) -> Response {
        let document: HTML = """
            <feed xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/terms/" xmlns:schema="http://schema.org/">
            <id>urn:satchel:\(context.link.with("cursor", nil))</id><title>\(title)</title>
            <updated>\(context.library.now().formatted(.iso8601))</updated><author><name>Satchel</name></author>
            \(link("self", context.link, kind.mediaType))\(link("start", Self.root, Kind.navigation.mediaType))
            \(link("search", Link("opds", "opensearch.xml"), Self.searchType))
            \(with: next, { link("next", context.link.with("cursor", $0), kind.mediaType) })
            \(entries)</feed>
            """
        return .xml(document, type: kind.mediaType)
    }

    /// KOReader keeps only the last author, so they are given as one.
    private func entry(_ entry: Bookshelf.Entry) -> HTML {
        let (book, id) = (entry.book, entry.book.id)
        let covers = [("image", "cover.jpg"), ("image/thumbnail", "thumbnail.jpg")].map { relation, name in
            link("http://opds-spec.org/" + relation, Link("opds", "books", id, name), "image/jpeg")
        }
        let files = (book.book?.formats ?? [book.bookFormat]).map { format in
            link(
                "http://opds-spec.org/acquisition", Link("opds", "books", id, "book." + format.rawValue),
                format.mediaType)
        }
        let position = book.book?.seriesIndex.map(Readable.decimal)
        let series = book.book?.series.map { name -> HTML in
            "<schema:Series schema:name='\(name)'\(attribute: "schema:position", position)/>"
        }
        // Few readers show a series, and all show the summary.
        let numbered = book.book?.series.map { name in position.map { "\(name) #\($0)" } ?? name }
        let summary = [numbered, book.description].compactMap { $0 }.joined(separator: "\n\n").nonEmpty
        return """
            <entry><id>urn:satchel:book:\(id)</id><title>\(book.title)</title><updated>\(entry.added.formatted(.iso8601))</updated>
            \(with: book.creators.nonEmpty, { "<author><name>\($0.joined(separator: " & "))</name></author>" })\
            \(with: book.book?.language, { "<dc:language>\($0)</dc:language>" })\(each: book.tags, { "<category term='\($0.name)' label='\($0.name)'/>" })
            \(series)\(with: summary, { "<summary type='text'>\($0)</summary>" })\(if: book.imageURL != nil || book.book?.hasCover == true, "\(covers)")
            \(files)</entry>

            """
    }

    private func link(_ relation: String, _ target: Link, _ type: String) -> HTML {
        #"<link rel="\#(relation)" href="\#(target)" type="\#(type)"/>"#
    }
}
