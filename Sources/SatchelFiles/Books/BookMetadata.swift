import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// What a file, a catalog or a folder's name says about a book or an audiobook.
package struct BookMetadata: Equatable, Sendable {
    package var title: String?
    package var authors: [String] = []
    package var subjects: [String] = []
    package var language: String?
    /// HTML. Sanitise it before showing it.
    package var summary: String?
    package var pageCount: Int?
    package var hasCover = false
    package var series: Series?
    package var year: Int?
    /// From 0 to 10.
    package var rating: Double?
    package var narrators: [String] = []

    /// With what it lacks taken from a lesser source.
    package func falling(backOn other: BookMetadata) -> BookMetadata {
        BookMetadata(
            title: title ?? other.title, authors: authors.nonEmpty ?? other.authors,
            subjects: subjects.nonEmpty ?? other.subjects, language: language ?? other.language,
            summary: summary ?? other.summary, pageCount: pageCount ?? other.pageCount,
            hasCover: hasCover || other.hasCover, series: series(fallingBackOn: other.series), year: year ?? other.year,
            rating: rating ?? other.rating, narrators: narrators.nonEmpty ?? other.narrators)
    }

    /// The year with which a date begins. Calibre writes the year 101 for none.
    package static func year(in date: String?) -> Int? {
        date.flatMap { Int($0.prefix(4)) }.flatMap { $0 > 1000 ? $0 : nil }
    }

    /// A tag may name the series and leave its number to the folder's name.
    private func series(fallingBackOn other: Series?) -> Series? {
        guard let series else { return other }
        return series.index == nil && series.name.folded == other?.name.folded ? other : series
    }
}

extension BookMetadata {
    package static let empty = BookMetadata()

    /// From an OPF file: the package of an EPUB, or what Calibre and Audiobookshelf keep beside a book.
    package init(package manifest: Element) {
        let fields = PackageFields(manifest.descendants("metadata").first ?? manifest)
        let titles = fields.all("title")
        let creators = fields.all("creator")
        let isNarrator = { (person: Element) in fields.role(of: person) == "nrt" }
        let authors = creators.filter { fields.role(of: $0) ?? "aut" == "aut" }

        title = Self.lines(titles.filter { fields.refinement("title-type", of: $0) == "main" } + titles).first
        self.authors = Self.lines(authors + creators.filter { !isNarrator($0) })
        narrators = Self.lines((creators + fields.all("contributor")).filter(isNarrator))
        subjects = Self.lines(fields.all("subject"))
        language = Self.lines(fields.all("language")).first { $0.lowercased() != "und" }
        summary = fields.all("description").firstValue(\.text)
        series = fields.collection ?? Series(fields.calibre("series"), number: fields.calibre("series_index"))
        year = Self.year(in: fields.all("date").first { $0["opf:event"] != "modification" }?.text)
        rating = fields.calibre("rating").flatMap(Double.init).flatMap { $0 > 0 && $0 <= 10 ? $0 : nil }
    }

    private static func lines(_ fields: [Element]) -> [String] {
        fields.compactMap { $0.text.map(Entities.decode)?.asLine }.withoutRepeats()
    }
}

/// The `metadata` element of an OPF file.
private struct PackageFields {
    private let head: Element
    private let metas: [Element]
    private let refinements: [String?: [Element]]

    init(_ head: Element) {
        self.head = head
        metas = head.descendants("meta")
        refinements = Dictionary(grouping: metas) { $0["refines"] }
    }

    func all(_ name: String) -> [Element] { head.descendants(name) }

    func refinement(_ property: String, of field: Element) -> String? {
        field["id"].flatMap { refinements["#" + $0]?.first { $0["property"] == property }?.text }
    }

    func role(of person: Element) -> String? {
        (person["opf:role"] ?? person["role"] ?? refinement("role", of: person))?.lowercased()
    }

    func calibre(_ name: String) -> String? {
        let name = "calibre:" + name
        return metas.firstValue { $0["name"] == name ? $0["content"] : $0["property"] == name ? $0.text : nil }?.asLine
    }

    /// The series of EPUB 3. A `set`, such as a publisher's list of the best novels, is none.
    var collection: Series? {
        let collections = metas.filter { $0["property"] == "belongs-to-collection" && $0["refines"] == nil }
        let type = { (collection: Element) in refinement("collection-type", of: collection) }
        let chosen = collections.first { type($0) == "series" } ?? collections.first { type($0) == nil }
        return chosen.flatMap { Series($0.text?.asLine, number: refinement("group-position", of: $0)) }
    }
}
