import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// An FB2 file: one XML document, with its pictures in Base64.
struct FictionBook: TextlessBookFile {
    private static let sizeLimit = 32 << 20

    let format = BookFormat.fb2

    private let root: Element
    private let info: Element

    /// Nil if it is another kind of document.
    init?(_ file: FileHandle) throws {
        try file.seek(toOffset: 0)
        let bytes = Array(try file.read(upToCount: Self.sizeLimit + 1) ?? Data())
        guard !bytes.isEmpty else { return nil }
        guard bytes.count <= Self.sizeLimit else {
            throw BookError.unreadable(Message("the limit is {limit} MiB", ["limit": Self.sizeLimit >> 20]))
        }
        do { root = try Element.parse(bytes) } catch { throw BookError.damaged(error.message) }
        guard let info = root.descendants("title-info").first else { return nil }
        self.info = info
    }

    func metadata() -> BookMetadata {
        let lines = { (name: String) in info.descendants(name).compactMap { $0.text?.asLine } }
        let sequence = info.descendants("sequence").first
        return BookMetadata(
            title: lines("book-title").first, authors: info.descendants("author").compactMap(Self.name),
            subjects: lines("genre").map { $0.replacing("_", with: " ") }, language: lines("lang").first,
            summary: info.descendants("annotation").firstValue(\.text).map(Entities.escape),
            hasCover: coverPicture != nil, series: Series(sequence?["name"]?.asLine, number: sequence?["number"]),
            year: BookMetadata.year(in: lines("date").first))
    }

    func cover() -> [UInt8]? {
        coverPicture?.text.flatMap { Data(base64Encoded: $0, options: .ignoreUnknownCharacters) }.map(Array.init)
    }

    private var coverPicture: Element? {
        let image = info.descendants("coverpage").first?.descendants("image").first
        guard let id = (image?["xlink:href"] ?? image?["l:href"])?.trimmingPrefix("#") else { return nil }
        return root.descendants("binary").first { $0["id"] == String(id) }
    }

    private static func name(of author: Element) -> String? {
        let part = { (name: String) in author.descendants(name).firstValue(\.text) }
        return ["first-name", "middle-name", "last-name"].compactMap(part).joined(separator: " ").asLine
            ?? part("nickname")?.asLine
    }
}
