import EmbeddedFiles
import HTTPServer
import SatchelKit
import SatchelLibrary

/// Reading and changing items.
enum ItemRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/openapi.json") { _ in
            Response(type: "application/json", bytes: EmbeddedFiles.all(under: "docs").flatMap(\.bytes))
        },
        Route("GET /api/v1/items") { call in
            var page = try await call.items.pageWithPassages(call.query.itemQuery())
            page.items = page.items.map(\.forClients)
            return try .json(page)
        },
        Route("GET /api/v1/items/{id}") { try .json(await $0.items.item($0.parameter).forClients) },
        Route("GET /api/v1/items/{id}/notes") { try .json(["html": await $0.items.notes(of: $0.parameter) ?? ""]) },
        Route("GET /api/v1/titles") { call in
            let titles = try await call.items.titles()
            let version = String(Secret.hash(titles).filter(\.isLetter).prefix(16))
            guard call.query["unless"] != version else { return .done }
            return Response(type: "application/json", bytes: #"{"version":"\#(version)","titles":\#(titles)}"#.utf8)
        },
        Route("GET /api/v1/tags") { try .json(await $0.items.tags()) },
        Route("PUT /api/v1/tags/{name}") { call in
            _ = try await call.renameTag()
            return .done
        },
        Route("POST /api/v1/changes", receiveChanges),
        Route("GET /api/v1/export/opml") { call in
            let opml = try await call.library.exporter(for: call.user).opml(keepingLocalFeeds: false)
            return Response(type: "text/x-opml; charset=utf-8", bytes: opml.utf8)
                .setting("Content-Disposition", #"attachment; filename="satchel.opml""#)
        },
        Route("GET /api/v1/export/json") { call in
            .attachment("satchel.json", type: "application/json") {
                try await call.library.exporter(for: call.user).json(to: $0)
            }
        },
    ]

    @Sendable private static func receiveChanges(_ call: Call) async throws -> Response {
        let sentAt = try call.request.headers["satchel-sent-at"].map { text in
            guard let time = Timestamp.parseISO8601(text) else {
                throw Problem(400, "Satchel-Sent-At is not a time such as 2026-01-31T08:15:00Z")
            }
            return time
        }
        // Measured before the body is read, so that a slow upload does not count as the clock's error.
        let clockError = sentAt.map(call.library.now().timeIntervalSince) ?? 0
        let batch = try Visit.decode([ReceivedChange].self, from: await call.request.body(limit: Visit.bodyLimit))
        return try .json(await call.changes.receive(batch, shiftedBy: clockError))
    }
}

extension Call {
    /// Returns the new tag.
    func renameTag() async throws -> Tag {
        let new = try Tag(validating: await visit.input().required("name"))
        try await changes.rename(Tag(validating: visit.parameter), to: new)
        return new
    }
}
