/// Why a request failed, and at which address. The description holds no password or token.
package struct FetchError: Error, CustomStringConvertible, Sendable {
    package enum Cause: Equatable, Sendable {
        case notHTTP
        case privateAddress(String)
        case unknownHost
        /// No connection could be made, or it broke; the text is the system's reason.
        case connection(String)
        case certificate(String)
        case timedOut(Duration)
        case cutOff
        case tooManyRedirects(limit: Int)
        case tooLarge(limit: Int)
        case status(Int, retryAfter: Duration?)
    }

    package let address: WebAddress
    package let cause: Cause

    package init(_ address: WebAddress, _ cause: Cause) {
        self.address = address.withoutUserInfo
        self.cause = cause
    }

    package var status: Int? {
        if case .status(let status, _) = cause { status } else { nil }
    }

    package var retryAfter: Duration? {
        if case .status(_, let pause) = cause { pause } else { nil }
    }

    /// Whether the same request might work a moment later.
    package var isTransient: Bool {
        switch cause {
        case .connection, .timedOut, .cutOff: true
        case .status(let status, _): [408, 429, 500, 502, 503, 504].contains(status)
        case .notHTTP, .privateAddress, .unknownHost, .certificate, .tooManyRedirects, .tooLarge: false
        }
    }

    package var description: String { "\(address.displayName): \(reason)" }

    /// The cause in words, without the address.
    package var reason: String {
        switch cause {
        case .notHTTP:
            "this is not an http or https address"
        case .privateAddress(let ip):
            "\(ip) is a private or loopback address; to allow it, add \(address.host) to SATCHEL_ALLOW_HOSTS"
        case .unknownHost:
            "the host name could not be found; check the address and your connection"
        case .connection(let detail):
            "the connection failed (\(detail))"
        case .certificate(let detail):
            "the server's certificate is not trusted (\(detail)); SSL_CERT_FILE can name other authorities"
        case .timedOut(let limit):
            "the transfer stalled and timed out after \(Readable.span(limit))"
        case .cutOff:
            "the connection was cut off before the answer was complete"
        case .tooManyRedirects(let limit):
            "too many redirects (the limit is \(limit))"
        case .tooLarge(let limit):
            "it is too large (the limit is \(limit >> 20) MiB)"
        case .status(let status, let pause):
            "the server answered HTTP \(status)" + (Self.meanings[status].map { " (\($0))" } ?? "")
                + (pause.map { "; try again in \(Readable.span($0))" } ?? "")
        }
    }

    private static let meanings = [
        400: "bad request", 401: "it wants a valid user name and password",
        403: "forbidden; if it turns away only this app, set SATCHEL_USER_AGENT",
        404: "not found", 410: "gone for good", 429: "too many requests", 451: "blocked for legal reasons",
        500: "server error", 502: "bad gateway", 503: "unavailable for now", 504: "gateway time-out",
    ]
}
