import SatchelBase
import SatchelFormats

extension EPUB {
    /// What a reader needs before it shows a chapter.
    package struct Outline: Equatable, Encodable, Sendable {
        package struct Entry: Equatable, Encodable, Sendable {
            package let title: String
            package let depth: Int
            package let section: Int
            package let anchor: String?
        }

        /// The size of each chapter in bytes, by which progress is weighed.
        package let sizes: [Int]
        package let contents: [Entry]
        package let rightToLeft: Bool
    }

    private static let rightToLeftLanguages: Set = ["ar", "fa", "he", "ur", "yi"]

    package func outline() -> Outline {
        let direction = manifest.descendants("spine").first?["page-progression-direction"]
        let language =
            BookMetadata(package: manifest).language?.lowercased().split(separator: "-").first.map(String.init) ?? ""
        return Outline(
            sizes: spine.map { archive.size(of: $0.path) },
            contents: listedContents
                ?? spine.indices.map {
                    Outline.Entry(
                        title: "\(spine[$0].isBitmap ? "Page" : "Part") \($0 + 1)", depth: 0, section: $0, anchor: nil)
                },
            rightToLeft: direction == "rtl" || direction != "ltr" && Self.rightToLeftLanguages.contains(language))
    }

    /// Nil if the book has no table of contents that can be read.
    var listedContents: [Outline.Entry]? { (try? navigation())?.nonEmpty ?? (try? olderNavigation())?.nonEmpty }

    /// A chapter as inert HTML, without its styles; nil if there is no such chapter.
    ///
    /// - Parameter imageURL: Where an image is served, given its path in the archive.
    package func chapter(_ index: Int, imageURL: @escaping (String) -> String) throws -> String? {
        guard spine.indices.contains(index) else { return nil }
        let path = spine[index].path
        let references = Sanitizer.References(
            image: { source in local(source, from: path).flatMap { archive.contains($0) ? imageURL($0) : nil } },
            place: { place(of: $0, from: path) })
        guard !spine[index].isBitmap else {
            return #"<img src="\#(Entities.escape(imageURL(path)))" alt="">"#
        }
        return try archive.contents(of: path).map { Sanitizer.clean(chapter: TextDecoding.utf8(from: $0), references) }
    }

    /// Nil unless an image is at this path.
    package func image(at path: String) throws -> (bytes: [UInt8], mediaType: String)? {
        guard let bytes = try archive.contents(of: path) else { return nil }
        if let format = FileFormat(recognizing: bytes), format.isImage { return (bytes, format.mediaType) }
        return path.lowercased().hasSuffix(".svg") ? (bytes, "image/svg+xml") : nil
    }

    /// The path in the archive that a reference names. Nil if it leads outside the book.
    func local(_ href: String, from base: String) -> String? {
        let address = WebAddress(href.trimmed)
        return address.scheme == nil && address.hostAndPort == nil ? Self.resolve(href.trimmed, from: base) : nil
    }

    func place(of href: String, from base: String) -> (section: Int, anchor: String?)? {
        local(href, from: base).flatMap { sectionsByPath[$0] }.map { ($0, WebAddress(href).fragment?.percentDecoded) }
    }

    private func entry(_ title: String?, _ href: String?, depth: Int, from base: String) -> [Outline.Entry] {
        guard let title = title?.asLine, let place = href.flatMap({ place(of: $0, from: base) }) else { return [] }
        return [Outline.Entry(title: title, depth: depth, section: place.section, anchor: place.anchor)]
    }

    private func navigation() throws -> [Outline.Entry] {
        guard let part = parts.first(where: { $0.properties.contains("nav") }) else { return [] }
        func entries(in list: Element?, depth: Int) -> [Outline.Entry] {
            (list?.children("li") ?? []).flatMap { item in
                let label = item.child("a") ?? item.child("span")
                let title = label?.text ?? label?["title"] ?? label?.descendants("img").first?["alt"]
                // A heading that is no link leads to the first entry under it.
                let target = item.descendants("a").firstValue { $0["href"] }
                return entry(title, target, depth: depth, from: part.path)
                    + entries(in: item.child("ol"), depth: depth + 1)
            }
        }
        let lists = try Self.xml(part.path, in: archive)?.descendants("nav") ?? []
        let contents = lists.first { $0["epub:type"]?.contains("toc") == true } ?? lists.first
        return entries(in: contents?.descendants("ol").first, depth: 0)
    }

    /// The NCX file of EPUB 2.
    private func olderNavigation() throws -> [Outline.Entry] {
        guard let part = parts.first(where: { $0.mediaType.contains("dtbncx") }) else { return [] }
        func entries(in parent: Element?, depth: Int) -> [Outline.Entry] {
            (parent?.children("navpoint") ?? []).flatMap { point in
                entry(point.child("navlabel")?.text, point.child("content")?["src"], depth: depth, from: part.path)
                    + entries(in: point, depth: depth + 1)
            }
        }
        return entries(in: try Self.xml(part.path, in: archive)?.child("navmap"), depth: 0)
    }
}
