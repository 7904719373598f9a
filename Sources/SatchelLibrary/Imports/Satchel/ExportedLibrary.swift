import Foundation
import SatchelBase
import SatchelModel

/// What `export json` wrote, as far as reading it back needs it.
struct ExportedLibrary: Decodable, Sendable {
    struct Entry: Decodable, Sendable {
        var item: Item

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            item = Item(kind: try fields.required("kind"), title: try fields.required("title"))
            (item.id, item.parent) = (try fields.required("id"), fields.optional("parent"))
            (item.guid, item.creators) = (fields.optional("guid"), fields.optional("creators") ?? [])
            // A file from anywhere must not be able to name files on this computer.
            let link = { (name: String) in
                fields.text(name).flatMap { WebAddress($0).isHTTP ? $0.addressWithoutPassword : nil }
            }
            (item.url, item.mediaURL, item.imageURL) = (link("url"), link("mediaURL"), link("imageURL"))
            (item.mediaType, item.published) = (fields.text("mediaType"), fields.date("published"))
            item.durationSeconds = (fields.optional("durationSeconds") as Int32?).map(Int.init)
            item.isInInbox = fields.optional("inbox") ?? false
            if item.kind == .place { item.details = .place(try PlaceDetails(from: decoder)) }
            if item.kind == .video, let id = fields.text("videoID") { item.details = .video(VideoDetails(videoID: id)) }
            if item.kind == .book {
                var book = BookDetails()
                (book.subjects, book.language) = (fields.optional("subjects"), fields.text("language"))
                (book.pageCount, book.hasCover) = (fields.optional("pageCount"), fields.optional("hasCover"))
                item.details = .book(book)
                item.mediaType = (item.isPDF ? BookDetails.Format.pdf : .epub).mediaType
            }
        }
    }

    /// What a book is known by: its file's content, or its entry in a catalog.
    struct BookIdentity: Codable, Sendable {
        let hash, listing: String?
    }

    static let opening = #"{"format":"satchel""#

    let version: Int
    let user: String
    /// When, in ISO 8601.
    let exported: String?
    let items, removed: [Entry]
    /// What had left the library, but had changes. Exports from 0.1.0 have none.
    let history: [Entry]?
    let changes: [ReceivedChange]
    let books: [String: BookIdentity]
    /// By id.
    let pictures: [String: Data]
}
