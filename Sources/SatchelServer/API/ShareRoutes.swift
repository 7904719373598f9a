import HTTPServer
import SatchelBase
import SatchelLibrary

/// Sending items to others in the household.
enum ShareRoutes {
    private static let longestSeconds = 1e7

    static let all: [Route] = [
        Route("GET /api/v1/people") { try .json(await $0.shares.people()) },
        Route("GET /api/v1/shares") { try .json(await $0.shares.all()) },
        Route("POST /api/v1/shares", send),
        Route("POST /api/v1/shares/{id}/open") { try .json(await $0.shares.open($0.parameter).withoutLocalPaths) },
        Route("DELETE /api/v1/shares/{id}") { context in
            try await context.shares.remove(context.parameter)
            return .done
        },
    ]

    @Sendable private static func send(_ context: UserContext) async throws -> Response {
        let input = try await context.base.input()
        let given = try input.decimal("seconds", in: 0...longestSeconds).map(Shares.Start.seconds)
        let start = try given ?? (input.flag("fromPosition") == true ? .sendersPosition : .beginning)
        let share = try await context.shares.send(input.required("item"), to: input.required("to"), from: start)
        return try .json(share, status: 201)
    }
}
