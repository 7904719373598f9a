import SatchelBase
import SatchelFormats
import SatchelModel

/// An EPUB 2 or 3.
package struct EPUB: BookFile {
    /// A file that the package lists, by its path in the archive.
    struct Part {
        let id: String?
        let path: String
        let mediaType: String
        let properties: [Substring]

        /// A comic's chapters may be images.
        var isBitmap: Bool { mediaType.hasPrefix("image/") && !mediaType.contains("svg") }
    }

    /// The two ways of scrambling fonts, which lock nothing that a reader needs.
    private static let fontObfuscations = ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"]

    package let format = BookDetails.Format.epub

    let archive: ZipArchive
    let manifest: Element
    let parts: [Part]
    /// The chapters, in reading order.
    let spine: [Part]
    let sectionsByPath: [String: Int]

    /// Nil for a ZIP file that is not an EPUB.
    package init?(path: String) throws {
        let archive = try ZipArchive(path: path)
        let listed = try Self.xml("META-INF/container.xml", in: archive)?.descendants("rootfile").first?["full-path"]
        guard
            let root = try listed.map({ try Self.resolve($0, from: "") })
                ?? archive.names.first(where: { $0.hasSuffix(".opf") })
        else { return nil }
        let methods = try Self.xml("META-INF/encryption.xml", in: archive)?.descendants("encryptionmethod") ?? []
        guard methods.allSatisfy({ Self.fontObfuscations.contains($0["algorithm"] ?? "") }) else {
            throw BookError.locked
        }
        guard let manifest = try Self.xml(root, in: archive) else {
            throw BookError.damaged(Message("{name} is missing", ["name": root]))
        }

        self.archive = archive
        self.manifest = manifest
        parts = try manifest.descendants("item").compactMap { item in
            guard let href = item["href"], WebAddress(href).scheme == nil else { return nil }
            return Part(
                id: item["id"], path: try Self.resolve(href, from: root), mediaType: item["media-type"] ?? "",
                properties: item["properties"]?.split(separator: " ") ?? [])
        }
        let byID = Dictionary(parts.map { ($0.id, $0) }) { first, _ in first }
        spine = manifest.descendants("itemref").compactMap { byID[$0["idref"] ?? ""] }
            .filter { archive.contains($0.path) }.withoutRepeats(of: \.path)
        sectionsByPath = Dictionary(zip(spine.map(\.path), 0...)) { first, _ in first }
        guard !spine.isEmpty else { throw BookError.damaged(Message("it has no chapters")) }
        for part in spine { try archive.checkSize(of: part.path) }
    }

    package func metadata() -> BookMetadata {
        let head = manifest.descendants("metadata").first ?? manifest
        let refinements = Dictionary(grouping: head.descendants("meta").filter { $0["refines"] != nil }) {
            $0["refines"]
        }
        let refinement = { (field: Element, property: String) in
            field["id"].flatMap { refinements["#" + $0]?.first { $0["property"] == property }?.text }
        }
        let (titles, creators) = (head.descendants("title"), head.descendants("creator"))
        let authors = creators.filter { $0["opf:role"] ?? $0["role"] ?? refinement($0, "role") ?? "aut" == "aut" }
        let lines = { (fields: [Element]) in fields.compactMap { $0.text.map(Entities.decode)?.asLine }.withoutRepeats()
        }
        return BookMetadata(
            title: lines(titles.filter { refinement($0, "title-type") == "main" } + titles).first,
            authors: lines(authors.nonEmpty ?? creators), subjects: lines(head.descendants("subject")),
            language: lines(head.descendants("language")).first { $0.lowercased() != "und" },
            summary: head.descendants("description").firstValue(\.text), hasCover: coverPart != nil)
    }

    package func cover() throws -> [UInt8]? {
        try coverPart.flatMap { try archive.contents(of: $0.path) }
    }

    package var hasLargeSections: Bool {
        spine.contains { archive.size(of: $0.path) > SectionTexts.sizeGoal }
    }

    package func text(ofSection index: Int) throws -> [UInt8] {
        guard spine.indices.contains(index), !spine[index].isBitmap,
            let bytes = try archive.contents(of: spine[index].path)
        else { return [] }
        return HTMLText.words(ofChapter: TextDecoding.utf8(from: bytes))
    }

    package func texts(from first: Int) throws -> SectionTexts {
        var sections: [[UInt8]] = []
        var size = 0
        for index in spine.indices.dropFirst(first) {
            size += archive.size(of: spine[index].path)
            if size > SectionTexts.sizeGoal, !sections.isEmpty { break }
            sections.append(try text(ofSection: index))
        }
        return SectionTexts(sections: sections, hasMore: first + sections.count < spine.count)
    }

    private var coverPart: Part? {
        let named = manifest.descendants("meta").first { $0["name"] == "cover" }?["content"]
        let images = parts.filter { $0.isBitmap && archive.contains($0.path) }
        return images.first { $0.properties.contains("cover-image") } ?? images.first { named != nil && $0.id == named }
            ?? images.first { $0.path.lowercased().contains("cover") }
    }

    static func xml(_ path: String, in archive: ZipArchive) throws -> Element? {
        guard let bytes = try archive.contents(of: path) else { return nil }
        do { return try Element.parse(bytes) } catch { throw BookError.damaged(error.message.about(path)) }
    }

    /// The path in the archive that a link in the file at `base` names.
    static func resolve(_ href: String, from base: String) throws -> String {
        let path = WebAddress(href).path.percentDecoded
        guard !path.isEmpty else { return base }
        var segments = path.hasPrefix("/") ? [] : Array(base.split(separator: "/").dropLast())
        for segment in path.split(separator: "/") where segment != "." {
            if segment != ".." {
                segments.append(segment)
            } else if segments.popLast() == nil {
                throw BookError.escapingPath(href)
            }
        }
        return segments.joined(separator: "/")
    }
}
