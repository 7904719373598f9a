import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Searching, and looking at what the services have.
enum SearchRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/search", search),
        Route("GET /api/v1/videos/{id}") { try .json(await $0.finder.video($0.parameter).forClients) },
        Route("GET /api/v1/photos/{id}") { try .json(await $0.finder.photo($0.parameter).forClients) },
        Route("GET /api/v1/books/{id}") { try .json(await $0.finder.book($0.parameter).forClients) },
        Route("POST /api/v1/photos/{id}/download") { context in
            try .json(["url": await context.finder.original(ofPhoto: context.parameter).text])
        },
    ]

    @Sendable private static func search(_ context: UserContext) async throws -> Response {
        struct Group: Encodable {
            let source, name: String
            let items: [AnyItem]?
            let next, error: String?
            let code: ErrorCode?
            let allowance: Allowance?
        }
        let request = try context.query.searchRequest(limit: context.query.number("limit", in: 1...200) ?? 25)
        return try .json(
            await context.finder.search(request, in: context.query["in"]).map { found in
                let items = found.items.map(\.forClients)
                let problem = found.error.map { Problem($0) }
                return Group(
                    source: found.service.source, name: found.service.name,
                    items: found.error == nil ? items : items.nonEmpty, next: found.next,
                    error: problem?.detail, code: problem?.errorCode, allowance: found.allowance)
            })
    }
}
