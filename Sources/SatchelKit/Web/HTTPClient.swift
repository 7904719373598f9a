import SatchelBase
import Synchronization

/// The one way out: it follows redirects, keeps secrets with their origin, and bounds what it reads.
public struct HTTPClient: Sendable {
    package static let redirectLimit = 20

    /// The only headers that follow a redirect to another origin.
    private static let harmlessHeaders = [
        "Accept", "Range", "If-Range", "If-None-Match", "If-Modified-Since", "Content-Type", "Idempotency-Key",
    ]

    private let transport: any Transport
    private let userAgent: String

    /// Makes a client. One can serve every service.
    public init(transport: any Transport, userAgent: String = "SatchelKit") {
        self.transport = transport
        self.userAgent = userAgent
    }

    /// Reads a whole answer, of any status. `limit` counts bytes after decompression.
    package func fetch(_ request: HTTPRequest, limit: Int) async throws -> HTTPResponse {
        let body = Mutex<[UInt8]>([])
        var response = try await stream(request) { head, address in
            guard request.isBodyWanted(head) else { return nil }
            let tooLarge = FetchError(address, .tooLarge(limit: limit))
            guard head.contentLength ?? 0 <= limit else { throw tooLarge }
            body.withLock { $0.reserveCapacity(head.contentLength ?? 0) }
            return { bytes in
                try body.withLock { body in
                    guard body.count + bytes.count <= limit else { throw tooLarge }
                    body.append(contentsOf: bytes)
                }
            }
        }
        response.body = body.withLock { $0 }
        return response
    }

    /// Hands the final answer, and the address that gave it, to `receiver` as it arrives.
    package func stream(
        _ request: HTTPRequest, receiver: @escaping @Sendable (HTTPResponseHead, WebAddress) throws -> BodySink?
    ) async throws -> HTTPResponse {
        var address = request.address
        var movedTo: WebAddress?
        var isPermanent = true
        var cookies = RedirectCookies()
        for _ in 0...Self.redirectLimit {
            guard address.isHTTP else { throw FetchError(address, .notHTTP) }
            let hop = hop(of: request, to: address, cookies: cookies)
            let head = try await transport.send(hop) { head in
                head.redirectLocation == nil ? try receiver(head, hop.address) : nil
            }
            // After a 302 or 303 a POST may have been stored, so it is neither sent again nor taken for a GET.
            guard let location = head.redirectLocation, request.body == nil || ![302, 303].contains(head.status) else {
                return HTTPResponse(head: head, address: address.withoutUserInfo, movedTo: movedTo)
            }
            cookies.store(from: head.headers, sentBy: address)
            address = address.resolving(location)
            // An address with a password of its own would not work once stored without it.
            isPermanent = isPermanent && (head.status == 301 || head.status == 308) && address.userInfo == nil
            if isPermanent { movedTo = address }
            // A chain that needs a cookie may work only from its start.
            if cookies.header(for: address) != nil {
                isPermanent = false
                movedTo = nil
            }
        }
        throw FetchError(request.address, .tooManyRedirects(limit: Self.redirectLimit))
    }

    private func hop(of request: HTTPRequest, to address: WebAddress, cookies: RedirectCookies) -> HTTPRequest {
        var hop = request
        hop.address = address.withoutUserInfo.escaped
        hop.credentials = nil
        if address.origin != request.address.origin {
            hop.headers = [:]
            for name in Self.harmlessHeaders { hop.headers[name] = request.headers[name] }
        }
        hop.headers["User-Agent"] = userAgent
        if let header = cookies.header(for: address) { hop.headers["Cookie"] = header }
        if let credentials = Credentials(in: address) ?? request.credentials, credentials.apply(to: address) {
            hop.headers["Authorization"] = credentials.authorization
        }
        return hop
    }
}
