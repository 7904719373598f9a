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

    package let format = BookFormat.epub

    let archive: ZipArchive
    let manifest: Element
    private let root: String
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
        try self.init(ZipArchive(path: path))
    }

    init?(_ archive: ZipArchive) throws {
        let listed = try Self.xml("META-INF/container.xml", in: archive)?.descendants("rootfile").first?["full-path"]
        guard
            let root = listed.map({ Self.resolve($0, from: "") })
                ?? archive.names.first(where: { $0.hasSuffix(".opf") })
        else { return nil }
        let obfuscations = try Self.obfuscations(in: archive)
        guard let manifest = try Self.xml(root, in: archive) else {
            throw BookError.damaged(Message("{name} is missing", ["name": root]))
        }
        try self.init(archive, manifest: manifest, at: root, obfuscations: obfuscations)
    }

    /// - Parameter root: The path in the archive that the manifest's own paths start from.
    init(_ archive: ZipArchive, manifest: Element, at root: String, obfuscations: [String: FontObfuscation]) throws {
        self.archive = archive
        self.root = root
        self.obfuscations = obfuscations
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
        var metadata = BookMetadata(package: manifest)
        metadata.hasCover = coverPart != nil
        return metadata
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
        let images = parts.filter { $0.isBitmap && archive.contains($0.path) }
        let image = { (path: String?) in images.first { $0.path == path } }
        // It should be an id, but is often a path.
        let named = manifest.descendants("meta").first { $0["name"] == "cover" }?["content"]
        return images.first { $0.properties.contains("cover-image") } ?? images.first { named != nil && $0.id == named }
            ?? named.flatMap { image(Self.resolve($0, from: root)) ?? image($0) }
            ?? image(coverInGuide)
            ?? images.first { $0.path.lowercased().contains("cover") }
    }

    /// The path of the picture that the guide of EPUB 2 names, or of the first on the page that it names.
    private var coverInGuide: String? {
        let reference = manifest.descendants("reference").first { $0["type"]?.lowercased() == "cover" }
        guard let path = reference?["href"].map({ Self.resolve($0, from: root) }) else { return nil }
        guard partsByPath[path]?.isBitmap != true else { return path }
        let page = try? Self.xml(path, in: archive)
        let source = page?.descendants("img").first?["src"] ?? page?.descendants("image").first?["xlink:href"]
        return source.map { Self.resolve($0, from: path) }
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
