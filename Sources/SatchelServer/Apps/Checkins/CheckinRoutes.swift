import Foundation
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// The check-ins protocol, as the original server speaks it to its iOS app.
enum CheckinRoutes {
    private struct Posted: Decodable {
        let checkin: Checkin

        init(from decoder: any Decoder) throws {
            checkin = try Checkin(from: decoder) { throw InvalidField($0) }
        }
    }

    static let all: [Route] = [.checkins("GET /api/checkins", list), .checkins("POST /api/checkins", receive)]

    @Sendable private static func list(_ context: RequestContext) -> Response {
        let service = context.library.checkinService(for: context.grant?.user)
        return Response(
            headers: ["Content-Type": "application/json; charset=utf-8", CheckinsClient.idempotencyHeader: "1"],
            body: .stream(length: nil) { write in try await service.writeJSONArray { try await write(Array($0)) } })
    }

    /// The app labels its JSON as a form, so the type is not looked at.
    @Sendable private static func receive(_ context: RequestContext) async throws -> Response {
        let body = try await context.request.body(limit: RequestContext.formLimit)
        let checkin = try RequestContext.decode(Posted.self, from: body).checkin
        if context.grant == nil {
            _ = try checkin.validatedItem()
            try context.app.openPosting.admit(context.client, at: context.library.now())
        }
        try await context.library.checkinService(for: context.grant?.user)
            .receive(checkin, key: context.request.headers["idempotency-key"]?.nonEmpty)
        return Response(headers: [CheckinsClient.idempotencyHeader: "1"])
    }
}
