import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Searching, and looking at what the services have.
enum SearchRoutes {
    static let all = [Route("GET /api/v1/search", search)] + ServiceProfile.outside.flatMap(routes)

    private static func routes(of service: ServiceProfile) -> [Route] {
        guard service.hasItemPages else { return [] }
        let source = service.source
        let item = Route("GET /api/v1/\(source)/{id}") { context in
            try .json(await context.finder.lookUp(context.parameter, in: source).forClients)
        }
        let download = Route("POST /api/v1/\(source)/{id}/download") { context in
            try .json(["url": await context.finder.original(of: context.parameter, in: source).text])
        }
        return service.offersOriginals ? [item, download] : [item]
    }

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
                    source: found.service.profile.source, name: found.service.profile.name,
                    items: found.error == nil ? items : items.nonEmpty, next: found.next,
                    error: problem?.detail, code: problem?.errorCode, allowance: found.allowance)
            })
    }
}
