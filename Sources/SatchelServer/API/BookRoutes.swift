import HTTPServer
import SatchelKit
import SatchelLibrary

/// Reading books, notes on them, and the folders that they come from.
enum BookRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/items/{id}/outline") { try .json(await $0.books.outline(of: $0.parameter)) },
        Route("GET /api/v1/items/{id}/section") { call in
            let (id, index) = (call.parameter, try call.query.number("index", in: 0...Int.max) ?? 0)
            let html = try await call.books.chapter(index, of: id) {
                Link.api("items", id, "image").with("path", $0).text
            }
            return try .json(["html": html])
        },
        Route("GET /api/v1/items/{id}/image") { call in
            .image(try await call.books.image(at: call.query.required("path"), of: call.parameter))
        },
        Route("PUT /api/v1/items/{id}/file") { call in
            _ = try await call.items.item(call.parameter)
            let (bytes, name) = try await call.request.uploadedFile(limit: Visit.uploadLimit)
            return try .json(await call.books.attach(bytes, name: name, to: call.parameter)?.forClients)
        },

        Route("GET /api/v1/notes") { try .json(await $0.notes.all(of: $0.query["item"]).flatMap(\.notes)) },
        Route("GET /api/v1/export/markdown") { call in

            let text = try await call.notes.markdown(of: call.query["item"]) {
                call.client.origin + Link.api("pictures", $0).text
            }
            return Response(type: "text/markdown; charset=utf-8", bytes: (text + "\n").utf8)
                .setting("Content-Disposition", #"attachment; filename="notes.md""#)
        },
        Route("POST /api/v1/pictures") { try .json(["id": await $0.addPicture()], status: 201) },
        Route("GET /api/v1/pictures/{id}") { call in
            let size = try call.imageSize()
            return .image(try await call.library.artwork.picture(call.parameter, of: call.user, size: size))
        },

        .owners("GET /api/v1/folders") { try .json(await $0.library.bookFolders.all()) },
        .owners("POST /api/v1/folders") { try .added(await $0.addFolder()) },
        .owners("DELETE /api/v1/folders/{id}") { call in
            try await call.library.bookFolders.remove(call.parameter)
            return .done
        },
    ]
}

extension Call {
    func addPicture() async throws -> String {
        let upload = try await visit.request.uploadedFile(limit: ImageCache.imageByteLimit)
        return try await visit.library.pictures(of: user).add(upload.bytes)
    }

    /// A scan of thousands of books goes on if the browser stops waiting.
    func addFolder() async throws -> AddReport {
        let input = try await visit.input()
        let (path, isShared) = (try input.required("path").trimmed, input["shared"] ?? "false" != "false")
        return try await Task { try await visit.library.bookFolders.add(path, shared: isShared, as: user) }.value
    }
}
