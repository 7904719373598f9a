import HTTPServer
import SatchelKit
import SatchelLibrary

/// Searching, and looking at what the services have.
enum SearchRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/search", search),
        Route("GET /api/v1/videos/{id}") { try .json(await $0.finder.video($0.parameter).forClients) },
        Route("GET /api/v1/photos/{id}") { try .json(await $0.finder.photo($0.parameter).forClients) },
        Route("GET /api/v1/books/{id}") { try .json(await $0.finder.book($0.parameter).forClients) },
        Route("POST /api/v1/photos/{id}/download") { call in
            try .json(["url": await call.finder.original(ofPhoto: call.parameter).text])
        },
    ]

    @Sendable private static func search(_ call: Call) async throws -> Response {
        struct Group: Encodable {
            let source, name: String
            let items: [Item]?
            let next, error: String?
            let allowance: Allowance?
        }
        let request = try call.query.searchRequest(limit: call.query.number("limit", in: 1...200) ?? 25)
        return try .json(
            await call.finder.search(request, in: call.query["in"]).map { found in
                let items = found.items.map(\.forClients)
                return Group(
                    source: found.service.source, name: found.service.name,
                    items: found.error == nil ? items : items.nonEmpty, next: found.next,
                    error: found.error.map { Problem($0).detail }, allowance: found.allowance)
            })
    }
}
