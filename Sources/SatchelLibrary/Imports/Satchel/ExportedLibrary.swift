import Foundation
import SatchelBase
import SatchelModel

/// What `export json` wrote, as far as reading it back needs it.
struct ExportedLibrary: Decodable, Sendable {
    struct Entry: Decodable, Sendable {
        let item: LibraryItem

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            var kept = LibraryItem(id: try fields.required("id"), metadata: try Self.metadata(from: decoder))
            kept.parent = fields.optional("parent")
            kept.state.isInInbox = fields.optional("inbox") ?? false
            item = kept
        }

        /// Only what is needed to know it again, since the file may be from anywhere.
        private static func metadata(from decoder: any Decoder) throws -> Item {
            let fields = try JSONFields(from: decoder)
            // It must not be able to name files on this computer.
            let link = { (name: String) in
                fields.text(name).flatMap { WebAddress($0).isHTTP ? $0.addressWithoutPassword : nil }
            }
            var item = Item(kind: try fields.required("kind"), title: try fields.required("title"))
            item.guid = fields.optional("guid")
            item.creators = fields.optional("creators") ?? []
            item.url = link("url")
            item.mediaURL = link("mediaURL")
            item.imageURL = link("imageURL")
            item.mediaType = fields.text("mediaType")
            item.published = fields.date("published")
            item.durationSeconds = (fields.optional("durationSeconds") as Int32?).map(Int.init)
            switch item.kind {
            case .place:
                item.details = .place(try PlaceDetails(from: decoder))
            case .video:
                item.details = fields.text("videoID").map { .video(VideoDetails(videoID: $0)) }
            case .book, .audiobook:
                var book = (try? BookDetails(from: decoder)) ?? BookDetails()
                // Its files say what they are, when they come.
                book.formats = nil
                book.parts = nil
                book.seriesIndex = book.seriesIndex.flatMap { Series.indexes.contains($0) ? $0 : nil }
                book.rating = book.rating.flatMap { BookDetails.ratings.contains($0) ? $0 : nil }
                item.details = .book(book)
                item.mediaType = item.kind == .book ? item.bookFormat.mediaType : nil
            case .show, .channel, .episode, .photo:
                break
            }
            return item
        }
    }

    struct Book: Decodable, Sendable {
        /// What it is known by: its file's content, or its entry in a catalog.
        let hash, listing: String?
        /// If the user has edited or rated it, what it is without that. Exports from 0.1.0 have none.
        let unedited: Entry?
    }

    static let opening = #"{"format":"satchel""#

    let version: Int
    let user: String
    let profile: Profile?
    /// When, in ISO 8601.
    let exported: String?
    let items, removed: [Entry]
    /// What had left the library, but had changes. Exports from 0.1.0 have none.
    let history: [Entry]?
    /// Exports from 0.1.0 have none.
    let listening: [ListeningDay]?
    /// Exports from 0.1.0 have none.
    let waiting: [WaitingHistory.Exported]?
    let changes: [ReceivedChange]
    let books: [String: Book]
    /// By id.
    let pictures: [String: Data]
}
