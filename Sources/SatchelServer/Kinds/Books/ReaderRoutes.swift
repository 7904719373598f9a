import HTTPServer
import SatchelBase
import SatchelLibrary

/// What the reader asks for of a book: an EPUB's documents and their resources, and help with a PDF.
enum ReaderRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/items/{id}/publication") { context in
            try .json(await context.books.publication(of: context.parameter, at: addresses(context)))
        },
        Route("GET /api/v1/items/{id}/document") { context in
            let xhtml = try await context.books.document(
                section(context), of: context.parameter, at: addresses(context))
            let response = Response(type: "application/xhtml+xml; charset=utf-8", bytes: xhtml.utf8)
            return confined(context.request.acceptsGzip ? response.compressed(level: 1) : response, context)
        },
        Route("GET /api/v1/items/{id}/resource") { context in
            let path = try context.query.required("path")
            let (bytes, type) = try await context.books.resource(at: path, of: context.parameter, addresses(context))
            let response = Response(for: context.request, type: type, length: bytes.count, entityTag: nil) {
                .bytes(Array(bytes[$0]))
            }
            return confined(response, context).setting("Cache-Control", "private, max-age=86400")
        },
        Route("GET /api/v1/items/{id}/overlay") { context in
            try .json(await context.books.clips(section(context), of: context.parameter, at: addresses(context)))
        },
        Route("GET /api/v1/items/{id}/page") { context in
            let width = try context.query.number("width", in: 16...4000) ?? 1200
            return .image(
                try await context.books.picture(ofPage: section(context), of: context.parameter, width: width))
        },
        Route("GET /api/v1/items/{id}/character-maps") { context in
            let encodings = try await context.books.fontEncodings(of: context.parameter)
            return try .json(await blocking { CharacterMaps.addresses(for: encodings) })
        },
    ]

    private static func section(_ context: UserContext) throws -> Int {
        try context.query.number("index", in: 0...Int(Int32.max)) ?? 0
    }

    /// They name the edition, so that neither a browser's cache nor a device's pack mixes two.
    private static func addresses(_ context: UserContext) async throws -> Books.Addresses {
        let id = context.parameter
        let edition = try await context.items.item(id).fileBytes.map(String.init)
        let address = { @Sendable (part: String, name: String, value: String) in
            Link.api("items", id, part).with(name, value).with("edition", edition).text
        }
        return Books.Addresses(
            document: { address("document", "index", String($0)) },
            overlay: { address("overlay", "index", String($0)) },
            resource: { address("resource", "path", $0) })
    }

    /// Lets a book run nothing, and load only its own resources.
    ///
    /// A request has to meet both policies: the first names this server, and the second the book's path on it. One alone
    /// would need this server's name, which a proxy may hide. Other paths here would fetch from outside on a book's behalf.
    private static func confined(_ response: Response, _ context: UserContext) -> Response {
        let path = Link.api("items", context.parameter, "resource").path
        let policies = ["'self'", "http://*:*\(path) https://*:*\(path)"].map { sources in
            "default-src 'none'; style-src \(sources) 'unsafe-inline'; img-src \(sources) data:; "
                + "font-src \(sources) data:; media-src \(sources) data:; "
                + "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
        }
        return response.setting("Content-Security-Policy", policies.joined(separator: ", "))
            .setting("Cross-Origin-Resource-Policy", "same-origin")
    }
}
