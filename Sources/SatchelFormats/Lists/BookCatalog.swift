import Foundation
import SatchelBase
import SatchelModel

/// A HackerBooks catalog: a JSON array of books, or a single one.
package struct BookCatalog: Sendable {
    /// Each has its tags.
    package let books: [Item]
    /// The positions, from 1, of the entries that have no title.
    package let unreadable: [Int]

    /// Nil if the JSON is something else. Only a catalog on disk may name files.
    init?(_ json: ArraySlice<UInt8>, base: WebAddress?) throws(FeedError) {
        let data = Data(json)
        guard data.range(of: Data(#""pdf_url""#.utf8)) != nil || json.first == UInt8(ascii: "[") else { return nil }
        let entries: [Lenient<Entry>]
        do {
            entries =
                json.first == UInt8(ascii: "[")
                ? try JSONDecoder().decode([Lenient<Entry>].self, from: data)
                : [try JSONDecoder().decode(Lenient<Entry>.self, from: data)]
        } catch { throw .malformed(Message("it is not valid JSON, or it is cut off")) }
        guard entries.isEmpty || entries.contains(where: { $0.value?.pdfURL != nil }) else { return nil }
        let read = entries.map { $0.value?.item(base: base) }
        books = read.compactMap { $0 }
        unreadable = read.indices.filter { read[$0] == nil }.map { $0 + 1 }
    }
}

private struct Entry: Decodable {
    /// Comma-separated, or already an array.
    struct List: Decodable {
        let values: [String]

        init(from decoder: any Decoder) {
            let parts = (try? [String](from: decoder)) ?? (try? String(from: decoder))?.components(separatedBy: ",")
            values = (parts ?? []).compactMap(FeedValues.title)
        }
    }

    enum CodingKeys: String, CodingKey {
        case title, authors, tags, favorite
        case imageURL = "image_url"
        case pdfURL = "pdf_url"
    }

    let title: TextOrNumber?
    let authors, tags: List?
    let imageURL, pdfURL: Lenient<String>?
    let favorite: Lenient<Bool>?

    func item(base: WebAddress?) -> Item? {
        guard let title = FeedValues.title(title?.text) else { return nil }
        let link = { (field: Lenient<String>?) -> String? in
            guard let address = FeedValues.link(field?.value, base: base).map(WebAddress.init(_:)) else { return nil }
            return address.isHTTP || address.filePath != nil && base?.filePath != nil ? address.escaped.text : nil
        }
        var item = Item(kind: .book, title: title)
        item.creators = authors?.values ?? []
        (item.mediaURL, item.imageURL) = (link(pdfURL), link(imageURL))
        item.mediaType = BookFormat.pdf.mediaType
        item.url = item.mediaURL?.addressWithoutPassword
        let names = (tags?.values ?? []).compactMap { Tag($0) }
        item.listedTags = (names + (favorite?.value == true ? [.favorite] : [])).withoutRepeats().sorted()
        item.details = .book(BookDetails())
        return item
    }
}
