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
        /// The ids of what stands in for it, and of its narration.
        let fallback: String?
        let overlay: String?

        /// A comic's chapters may be images.
        var isBitmap: Bool { mediaType.hasPrefix("image/") && !mediaType.contains("svg") }
    }

    package let format = BookDetails.Format.epub

    let archive: ZipArchive
    let manifest: Element
    let parts: [Part]
    let partsByID: [String: Part]
    let partsByPath: [String: Part]
    /// By the path of the font.
    let obfuscations: [String: FontObfuscation]
    /// The sections: the files of the spine that are there, each once. Stored places count these, so they must not change.
    let spine: [Part]
    let sectionsByPath: [String: Int]

    /// Nil for a ZIP file that is not an EPUB.
    package init?(path: String) throws {
        let archive = try ZipArchive(path: path)
        let listed = try Self.xml("META-INF/container.xml", in: archive)?.descendants("rootfile").first?["full-path"]
        guard
            let root = listed.map({ Self.resolve($0, from: "") })
                ?? archive.names.first(where: { $0.hasSuffix(".opf") })
        else { return nil }
        obfuscations = try Self.obfuscations(in: archive)
        guard let manifest = try Self.xml(root, in: archive) else {
            throw BookError.damaged(Message("{name} is missing", ["name": root]))
        }

        self.archive = archive
        self.manifest = manifest
        parts = manifest.descendants("item").compactMap { item in
            guard let href = item["href"], WebAddress(href).scheme == nil else { return nil }
            return Part(
                id: item["id"], path: Self.resolve(href, from: root), mediaType: item["media-type"] ?? "",
                properties: item["properties"]?.split(separator: " ") ?? [], fallback: item["fallback"],
                overlay: item["media-overlay"])
        }
        let byID = Dictionary(parts.compactMap { part in part.id.map { ($0, part) } }) { first, _ in first }
        partsByID = byID
        partsByPath = Dictionary(parts.map { ($0.path, $0) }) { first, _ in first }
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
        guard spine.indices.contains(index) else { return [] }
        let part = shownPart(for: spine[index])
        guard !part.isBitmap, let bytes = try archive.contents(of: part.path) else { return [] }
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

    /// Throws if anything is encrypted in earnest.
    private static func obfuscations(in archive: ZipArchive) throws -> [String: FontObfuscation] {
        let encryption = try xml("META-INF/encryption.xml", in: archive)
        let scheme = { (method: Element?) in method?["algorithm"].flatMap(FontObfuscation.init) }
        guard encryption?.descendants("encryptionmethod").allSatisfy({ scheme($0) != nil }) != false else {
            throw BookError.locked
        }
        var obfuscations: [String: FontObfuscation] = [:]
        for entry in encryption?.descendants("encrypteddata") ?? [] {
            guard let reference = entry.descendants("cipherreference").first?["uri"],
                let path = archive.spelling(of: resolve(reference, from: ""))
            else { continue }
            obfuscations[path] = scheme(entry.descendants("encryptionmethod").first)
        }
        return obfuscations
    }

    /// The path in the archive that a link in the file at `base` names. As in a URL, `..` stops at the top.
    static func resolve(_ href: String, from base: String) -> String {
        let path = WebAddress(href).path.percentDecoded
        guard !path.isEmpty else { return base }
        var segments = path.hasPrefix("/") ? [] : Array(base.split(separator: "/").dropLast())
        for segment in path.split(separator: "/") where segment != "." {
            if segment == ".." { _ = segments.popLast() } else { segments.append(segment) }
        }
        return segments.joined(separator: "/")
    }
}
