import Foundation
import SatchelBase

/// A server that speaks the check-ins protocol: Satchel, or the original.
///
/// Its calls throw `ServiceError`, or `CancellationError`.
public struct CheckinsClient: Sendable {
    /// With this header a server says that it stores one check-in for each `Idempotency-Key`.
    package static let idempotencyHeader = "Satchel-Idempotent"

    private struct Refusal: Decodable {
        let detail: String
    }

    /// The address of the server's list, without any password.
    package let address: WebAddress
    private var connection: ServiceConnection

    /// Makes a client.
    ///
    /// - Parameters:
    ///   - server: Its address, with or without `/api/checkins`. A name and password in it are sent as Basic.
    ///   - token: For a Satchel server that is not open.
    ///   - client: What sends the requests.
    ///   - retryPolicy: When a request that failed is sent again.
    public init(server: URL, token: String? = nil, client: HTTPClient, retryPolicy: RetryPolicy = RetryPolicy()) {
        self.init(WebAddress(server.absoluteString), token: token, client: client, retryPolicy: retryPolicy)
    }

    package init(_ server: WebAddress, token: String?, client: HTTPClient, retryPolicy: RetryPolicy) {
        var address = server.withoutUserInfo
        while address.path.hasSuffix("/") { address.path.removeLast() }
        if !address.path.hasSuffix("/api/checkins") { address.path += "/api/checkins" }
        (address.query, address.fragment) = (nil, nil)
        self.address = address
        let name = address.hostAndPort ?? "the server"
        connection = ServiceConnection(
            service: name, origin: address.text, client: client, retryPolicy: retryPolicy,
            key: token.map { ("Authorization", "Bearer ", $0) }, headers: ["Accept": "application/json"],
            explain: { Self.explain($0, by: name) })
        connection.answerLimit = 128 << 20
        if token == nil { connection.headers["Authorization"] = Credentials(in: server)?.authorization }
    }

    /// Every check-in, newest first.
    public func checkins() async throws -> [Checkin] {
        try list(in: await connection.retryPolicy.run { try await connection.send(connection.request("")) })
    }

    /// Sends a check-in, so that the server stores it once however often a reply is lost.
    ///
    /// Satchel knows a repeat by `key`. Any other server's list is read before a repeat, and searched for the same
    /// name, user and date, so give the check-in a date.
    ///
    /// - Parameters:
    ///   - checkin: What to send.
    ///   - key: The same for every call with this check-in.
    ///   - isRepeat: Whether an earlier call may have reached the server, as when it threw or the app was ended.
    public func post(_ checkin: Checkin, key: UUID = UUID(), isRepeat: Bool = false) async throws {
        var (unnumbered, isRepeat) = (checkin, isRepeat)
        unnumbered.id = nil
        var request = connection.request("")
        do { request.body = try JSONEncoder.satchel().encode(unnumbered) } catch {
            throw ServiceError(
                service: connection.service, .refused, Message("the check-in holds a number that is not finite"))
        }
        request.headers["Content-Type"] = "application/json"
        request.headers["Idempotency-Key"] = key.uuidString.lowercased()
        try await connection.retryPolicy.run {
            if exchange(&isRepeat, with: true), try await isStoredWithoutKey(checkin) { return }
            // A hotel's sign-in page answers everything with 200.
            guard try await connection.send(request).body.first(where: { !$0.isASCIISpace }) == UInt8(ascii: "<")
            else { return }
            throw ServiceError(service: connection.service, .unreadable, Message("it answered with a web page"))
        }
    }

    private func isStoredWithoutKey(_ checkin: Checkin) async throws -> Bool {
        var request = connection.request("")
        request.isBodyWanted = { $0.headers[Self.idempotencyHeader] == nil }
        let response = try await connection.send(request)
        guard response.head.headers[Self.idempotencyHeader] == nil else { return false }
        let date = checkin.date.flatMap(Checkin.text)
        return try list(in: response).contains {
            $0.name.trimmed == checkin.name.trimmed && $0.user?.nonEmpty == checkin.user?.nonEmpty
                && $0.date.flatMap(Checkin.text) == date
        }
    }

    private func list(in response: HTTPResponse) throws -> [Checkin] {
        let all: Salvaged<Checkin> = try connection.decode(response)
        return all.elements.sorted { ($0.date ?? .distantPast, $0.id ?? 0) > ($1.date ?? .distantPast, $1.id ?? 0) }
    }

    private static func explain(_ response: HTTPResponse, by server: String) -> ServiceError? {
        switch response.head.status {
        case 401, 403:
            ServiceError(
                service: server, .badKey,
                Message("it wants a valid token (HTTP {status})", ["status": response.head.status]))
        case 429: .throttled(server, retryAfter: response.head.retryAfter)
        case 400, 413, 422:
            ServiceError(
                service: server, .refused,
                response.decoded(as: Refusal.self).map { Message(verbatim: String($0.detail.prefix(300))) }
                    ?? response.failure.reason)
        // After these, nobody knows whether a check-in was stored.
        case 300..<400, 408: ServiceError(service: server, .unavailable, response.failure.reason)
        default: nil
        }
    }
}
