/// Why a request failed, and at which address. The description holds no password or token.
package struct FetchError: CodedError {
    package enum Cause: Equatable, Sendable {
        case notHTTP
        case privateAddress(String)
        case unknownHost
        /// No connection could be made, or it broke.
        case connection(Message)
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

    package var errorCode: ErrorCode {
        switch cause {
        case .notHTTP: .invalidAddress
        case .privateAddress: .privateAddress
        case .unknownHost: .unknownHost
        case .connection: .connectionFailed
        case .certificate: .untrustedCertificate
        case .timedOut: .timedOut
        case .cutOff: .cutOff
        case .tooManyRedirects: .tooManyRedirects
        case .tooLarge: .responseTooLarge
        case .status: .httpStatus
        }
    }

    package var message: Message { reason.about(address) }

    /// The cause in words, without the address.
    package var reason: Message {
        switch cause {
        case .notHTTP:
            Message("this is not an http or https address")
        case .privateAddress(let ip):
            Message(
                "{ip} is a private or loopback address; to allow it, add {host} to SATCHEL_ALLOW_HOSTS",
                ["ip": ip, "host": address.host])
        case .unknownHost:
            Message("the host name could not be found; check the address and your connection")
        case .connection(let reason):
            Message("the connection failed ({reason})", ["reason": reason])
        case .certificate(let reason):
            Message(
                "the server's certificate is not trusted ({reason}); SSL_CERT_FILE can name other authorities",
                ["reason": reason])
        case .timedOut(let limit):
            Message("the transfer stalled and timed out after {duration}", ["duration": limit])
        case .cutOff:
            Message("the connection was cut off before the answer was complete")
        case .tooManyRedirects(let limit):
            Message("too many redirects (the limit is {limit})", ["limit": limit])
        case .tooLarge(let limit):
            Message("it is too large (the limit is {limit} MiB)", ["limit": limit >> 20])
        case .status(let status, nil):
            Self.reason(forStatus: status)
        case .status(let status, let pause?):
            Message("{reason}; try again in {duration}", ["reason": Self.reason(forStatus: status), "duration": pause])
        }
    }

    private static func reason(forStatus status: Int) -> Message {
        guard let meaning = meanings[status] else {
            return Message("the server answered HTTP {status}", ["status": status])
        }
        return Message("the server answered HTTP {status} ({meaning})", ["status": status, "meaning": meaning])
    }

    private static let meanings = [
        400: Message("bad request"),
        401: Message("it wants a valid user name and password"),
        403: Message("forbidden; if it turns away only this app, set SATCHEL_USER_AGENT"),
        404: Message("not found"),
        410: Message("gone for good"),
        429: Message("too many requests"),
        451: Message("blocked for legal reasons"),
        500: Message("server error"),
        502: Message("bad gateway"),
        503: Message("unavailable for now"),
        504: Message("gateway time-out"),
    ]
}
