import EmbeddedFiles
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Reading and changing items.
enum ItemRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/openapi.json") { _ in
            Response(type: "application/json", bytes: EmbeddedFiles.all(under: "docs").flatMap(\.bytes))
        },
        Route("GET /api/v1/items") { context in
            var page = try await context.items.pageWithPassages(context.query.itemQuery())
            page.items = page.items.map(\.forClients)
            return try .json(page)
        },
        Route("GET /api/v1/items/{id}") { try .json(await $0.items.item($0.parameter).forClients) },
        Route("GET /api/v1/items/{id}/notes") { try .json(["html": await $0.items.notes(of: $0.parameter) ?? ""]) },
        Route("GET /api/v1/titles") { context in
            let titles = try await context.items.titles()
            let version = String(Secret.hash(titles).filter(\.isLetter).prefix(16))
            guard context.query["unless"] != version else { return .done }
            return Response(type: "application/json", bytes: #"{"version":"\#(version)","titles":\#(titles)}"#.utf8)
        },
        Route("GET /api/v1/tags") { try .json(await $0.items.tags()) },
        Route("PUT /api/v1/tags/{name}") { context in
            _ = try await context.renameTag()
            return .done
        },
        Route("POST /api/v1/changes", receiveChanges),
        Route("GET /api/v1/export/opml") { context in
            let opml = try await context.library.exporter(for: context.user).opml(keepingLocalFeeds: false)
            return Response(type: "text/x-opml; charset=utf-8", bytes: opml.utf8)
                .setting("Content-Disposition", #"attachment; filename="satchel.opml""#)
        },
        Route("GET /api/v1/export/json") { context in
            .attachment("satchel.json", type: "application/json") {
                try await context.library.exporter(for: context.user).json(to: $0)
            }
        },
    ]

    @Sendable private static func receiveChanges(_ context: UserContext) async throws -> Response {
        let sentAt = try context.request.headers["satchel-sent-at"].map { text in
            guard let time = Timestamp.parseISO8601(text) else {
                throw Problem(.malformedRequest, Message("Satchel-Sent-At is not a time such as 2026-01-31T08:15:00Z"))
            }
            return time
        }
        // Measured before the body is read, so that a slow upload does not count as the clock's error.
        let clockError = sentAt.map(context.library.now().timeIntervalSince) ?? 0
        let batch = try RequestContext.decode(
            [ReceivedChange].self, from: await context.request.body(limit: RequestContext.bodyLimit))
        return try .json(await context.changes.receive(batch, shiftedBy: clockError))
    }
}

extension UserContext {
    /// Returns the new tag.
    func renameTag() async throws -> Tag {
        let new = try Tag(validating: await base.input().required("name"))
        try await changes.rename(Tag(validating: base.parameter), to: new)
        return new
    }
}
