import Foundation
import HTTPServer
import SatchelBase

/// The tables that Chinese, Japanese and Korean PDFs need, from `poppler-data`. Debian's PDF.js lacks most of its own.
enum CharacterMaps {
    private static let root = "/usr/share/poppler/cMap/"
    private static let collections = ["Adobe-CNS1", "Adobe-GB1", "Adobe-Japan1", "Adobe-Korea1", "Adobe-KR"]

    static let route = Route("GET /pdfjs/maps/{name}") { context in
        let name = context.parameter
        guard let bytes = try await blocking({ contents(of: name) }) else {
            throw Problem(.notFound, Message("there is nothing at this address"))
        }
        return Response(type: "text/plain", bytes: bytes).setting("Cache-Control", "private, max-age=86400")
    }

    /// Of all that PDF.js may ask for to show fonts with these encodings. This call blocks.
    static func addresses(for encodings: Set<String>) -> [String] {
        guard !encodings.isEmpty else { return [] }
        let needed = encodings.flatMap { sequence(first: $0, next: base(of:)).prefix(5) }
        let toUnicode = collections.map { $0 + "-UCS2" }
        return Set(needed + toUnicode).sorted().filter { contents(of: $0) != nil }.map {
            Link("pdfjs", "maps", $0).text
        }
    }

    /// The map that this one only adds to.
    private static func base(of name: String) -> String? {
        let opening = String(decoding: contents(of: name)?.prefix(8192) ?? Data(), as: UTF8.self)
        return opening.firstMatch(of: /\/([\w-]+) usecmap/).map { String($0.1) }
    }

    private static func contents(of name: String) -> Data? {
        guard name.wholeMatch(of: /[A-Za-z0-9-]+/) != nil else { return nil }
        return collections.firstValue { FileManager.default.contents(atPath: "\(root)\($0)/\(name)") }
    }
}
