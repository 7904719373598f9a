import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// The `metadata.json` that Audiobookshelf can keep beside a book, with what was edited there.
package struct AudiobookshelfMetadata: Decodable {
    private struct Mark: Decodable {
        let start: Double
        let title: String
    }

    package let metadata: BookMetadata
    /// Across the whole book.
    package let chapters: [Chapter]

    package init(from decoder: any Decoder) throws {
        let fields = try JSONFields(from: decoder)
        let lines = { (name: String) in (fields.optional(name) as [String]?)?.compactMap(\.asLine) ?? [] }
        // Each series is as `Name #2`.
        let series = lines("series").first?.split(separator: " #", maxSplits: 1).map(String.init)
        metadata = BookMetadata(
            title: fields.text("title")?.asLine, authors: lines("authors"), subjects: lines("genres") + lines("tags"),
            language: fields.text("language")?.asLine, summary: fields.text("description"),
            series: Series(series?.first, number: series?.dropFirst().first),
            year: BookMetadata.year(in: fields.text("publishedYear")), narrators: lines("narrators"))
        let marks: [Mark] = fields.optional("chapters") ?? []
        chapters = marks.filter { (0..<1e8).contains($0.start) }.sorted { $0.start < $1.start }.map {
            Chapter(startSeconds: $0.start, title: $0.title.asLine ?? "")
        }
    }
}
