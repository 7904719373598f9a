import Foundation
import HTTPServer
import SatchelKit
import SatchelLibrary

/// The check-ins protocol, as the original server speaks it to its iOS app.
enum CheckinRoutes {
    private struct Posted: Decodable {
        let checkin: Checkin

        init(from decoder: any Decoder) throws {
            checkin = try Checkin(from: decoder) { throw $0 }
        }
    }

    static let all: [Route] = [.checkins("GET /api/checkins", list), .checkins("POST /api/checkins", receive)]

    @Sendable private static func list(_ visit: Visit) -> Response {
        let service = visit.library.checkinService(for: visit.grant?.user)
        return Response(
            headers: ["Content-Type": "application/json; charset=utf-8", CheckinsClient.idempotencyHeader: "1"],
            body: .stream(length: nil) { write in try await service.writeJSONArray { try await write(Array($0)) } })
    }

    /// The app labels its JSON as a form, so the type is not looked at.
    @Sendable private static func receive(_ visit: Visit) async throws -> Response {
        let body = try await visit.request.body(limit: Visit.formLimit)
        let checkin = try Visit.decode(Posted.self, from: body).checkin
        if visit.grant == nil {
            _ = try checkin.validatedItem()
            try visit.app.openPosting.admit(visit.client, at: visit.library.now())
        }
        try await visit.library.checkinService(for: visit.grant?.user)
            .receive(checkin, key: visit.request.headers["idempotency-key"]?.nonEmpty)
        return Response(headers: [CheckinsClient.idempotencyHeader: "1"])
    }
}
