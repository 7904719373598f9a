import SatchelBase
import SatchelFormats

extension EPUB {
    /// How a book is to be laid out.
    package struct Publication: Encodable, Sendable {
        /// One item of the spine.
        package struct Entry: Encodable, Sendable {
            /// The same for every repeat of a file.
            package let section: Int
            /// Of its document.
            package let url: String
            /// False if only a link leads to it.
            package let linear: Bool
            /// Whether it is one page of a fixed size.
            package let fixed: Bool
            /// When it shares the screen with another fixed page: `none`, `landscape` or `both`.
            package let spread: String
            /// Its place in a spread, if the book says: `left`, `right` or `center`.
            package let side: String?
            /// Of its narration, if it has any.
            package let overlayURL: String?
        }

        package let readingOrder: [Entry]
        package let sizes: [Int]
        package let contents: [Outline.Entry]
        package let rightToLeft: Bool
        package let language: String?
        /// The classes that the book's styles expect on what is being read aloud, and on its document.
        package let activeClass: String?
        package let playbackActiveClass: String?
        /// All else that its documents may ask for.
        package let resources: [String]
    }

    /// Where the parts of a book are served.
    package struct Addresses: Sendable {
        /// For a document that is only measured.
        static let nowhere = Addresses(document: { _ in "" }, overlay: { _ in "" }, resource: { _ in "" })

        let document: @Sendable (_ section: Int) -> String
        let overlay: @Sendable (_ section: Int) -> String
        let resource: @Sendable (_ path: String) -> String

        package init(
            document: @escaping @Sendable (Int) -> String, overlay: @escaping @Sendable (Int) -> String,
            resource: @escaping @Sendable (String) -> String
        ) {
            self.document = document
            self.overlay = overlay
            self.resource = resource
        }
    }

    package func publication(at addresses: Addresses) -> Publication {
        let outline = outline()
        let declared = ["layout", "spread"].compactMap { name in
            property("rendition:" + name).map { "rendition:\(name)-\($0)"[...] }
        }
        return Publication(
            readingOrder: manifest.descendants("itemref").compactMap { entry(for: $0, defaults: declared, addresses) },
            sizes: outline.sizes, contents: outline.contents, rightToLeft: outline.rightToLeft,
            language: BookMetadata(package: manifest).language, activeClass: property("media:active-class"),
            playbackActiveClass: property("media:playback-active-class"),
            resources: archive.names.filter { resourceType(of: $0) != nil }.map(addresses.resource))
    }

    /// Nil if there is no such section.
    package func document(_ section: Int, at addresses: Addresses) throws -> ChapterDocument? {
        guard spine.indices.contains(section) else { return nil }
        let part = shownPart(for: spine[section])
        let references = ChapterDocument.References(
            resource: { resourceAddress(of: $0, from: part.path, addresses) },
            place: { place(of: $0, from: part.path) })
        guard !part.isBitmap else {
            let path = part.path.split(separator: "/").map { String($0).escapedForURL }.joined(separator: "/")
            return ChapterDocument(Array(#"<img src="/\#(path)" alt=""/>"#.utf8), references)
        }
        return try archive.contents(of: part.path).map { ChapterDocument(TextDecoding.utf8(from: $0), references) }
    }

    /// The title in the contents that each place comes under. Nil for one that comes before the first.
    package func headings(of places: [(section: Int, offset: Int)]) throws -> [String?] {
        let contents = listedContents ?? []
        var anchors: [Int: [String: Int]] = [:]
        for section in Set(places.map(\.section)) {
            anchors[section] = try document(section, at: .nowhere)?.anchorOffsets
        }
        let starts = contents.enumerated().map { order, entry in
            (section: entry.section, offset: anchors[entry.section]?[entry.anchor ?? ""] ?? 0, order: order)
        }
        return places.map { place in
            starts.filter { ($0.section, $0.offset) <= place }.max(by: <).map { contents[$0.order].title }
        }
    }

    /// The package's own value for a property, rather than one for a part of it.
    private func property(_ name: String) -> String? {
        manifest.descendants("meta").first { $0["property"] == name && $0["refines"] == nil }?.text
    }

    /// - Parameter defaults: The book's properties, spelled as an item's own are.
    private func entry(for reference: Element, defaults: [Substring], _ addresses: Addresses) -> Publication.Entry? {
        guard let part = partsByID[reference["idref"] ?? ""], let section = sectionsByPath[part.path] else {
            return nil
        }
        let properties = (reference["properties"]?.split(whereSeparator: \.isWhitespace) ?? []) + defaults
        func value(after prefixes: String...) -> String? {
            properties.firstValue { property in
                prefixes.first(where: property.hasPrefix).map { String(property.dropFirst($0.count)) }
            }
        }
        let spread =
            switch value(after: "rendition:spread-") {
            case "none": "none"
            case "both", "portrait": "both"
            default: "landscape"
            }
        return Publication.Entry(
            section: section, url: addresses.document(section), linear: reference["linear"] != "no",
            fixed: value(after: "rendition:layout-") == "pre-paginated", spread: spread,
            side: value(after: "page-spread-", "rendition:page-spread-"),
            overlayURL: overlayPart(of: section) == nil ? nil : addresses.overlay(section))
    }
}
