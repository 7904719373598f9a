import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// Reading books, notes on them, and the folders that they come from.
enum BookRoutes {
    static let all: [Route] = [
        headings("GET /api/v1/authors", of: .author),
        headings("GET /api/v1/series", of: .series),
        headings("GET /api/v1/narrators", of: .narrator),

        Route("GET /api/v1/items/{id}/outline") { try .json(await $0.books.outline(of: $0.parameter)) },
        Route("GET /api/v1/items/{id}/section") { context in
            let (id, index) = (context.parameter, try context.query.number("index", in: 0...Int.max) ?? 0)
            let html = try await context.books.chapter(index, of: id) {
                Link.api("items", id, "image").with("path", $0).text
            }
            return try .json(["html": html])
        },
        Route("GET /api/v1/items/{id}/image") { context in
            .image(try await context.books.image(at: context.query.required("path"), of: context.parameter))
        },
        Route("PUT /api/v1/items/{id}/file") { context in
            _ = try await context.items.item(context.parameter)
            return try .json(await context.books.attach(context.upload, to: context.parameter)?.forClients)
        },

        Route("GET /api/v1/notes") { try .json(await $0.notes.all(of: $0.query["item"]).flatMap(\.notes)) },
        Route("GET /api/v1/export/markdown") { context in
            let text = try await context.notes.markdown(of: context.query["item"]) {
                context.client.origin + Link.api("pictures", $0).text
            }
            return Response(type: "text/markdown; charset=utf-8", bytes: (text + "\n").utf8)
                .setting("Content-Disposition", #"attachment; filename="notes.md""#)
        },
        Route("POST /api/v1/pictures") { try .json(["id": await $0.addPicture()], status: 201) },
        Route("GET /api/v1/pictures/{id}") { context in
            let size = try context.imageSize()
            return .image(try await context.library.artwork.picture(context.parameter, of: context.user, size: size))
        },

        .owners("GET /api/v1/folders") { try .json(await $0.library.folders.all()) },
        .owners("POST /api/v1/folders") { try .added(await $0.addFolder()) },
        .owners("DELETE /api/v1/folders/{id}") { context in
            try await context.library.folders.remove(context.parameter)
            return .done
        },
    ]

    private static func headings(_ line: String, of facet: Facet) -> Route {
        Route(line) { context in
            try .json(
                await context.shelves.headings(
                    of: facet, kind: context.query.choice("kind"), after: context.query["cursor"],
                    limit: context.query.number("limit", in: 1...Int.max) ?? 50))
        }
    }
}

extension UserContext {
    var shelves: Shelves { base.library.shelves(of: user) }

    func addPicture() async throws -> String {
        var picture: [UInt8] = []
        try await base.request.readUploadedFile(limit: ImageCache.imageByteLimit) { picture += $0 }
        return try await base.library.pictures(of: user).add(picture)
    }

    /// A scan of thousands of books goes on if the browser stops waiting.
    func addFolder() async throws -> AddReport {
        let input = try await base.input()
        let (path, isShared) = (try input.required("path").trimmed, input["shared"] ?? "false" != "false")
        return try await Task { try await base.library.folders.add(path, shared: isShared, as: user) }.value
    }
}
