package struct Response: Sendable {
    package typealias Write = @Sendable ([UInt8]) async throws -> Void

    package enum Body: Sendable {
        case bytes([UInt8])
        case file(OpenFile, Range<Int>)
        /// Made while it is sent. Writing waits for a slow client, and throws once the client has left.
        case stream(length: Int?, @Sendable (Write) async throws -> Void)
    }

    package var status: Int
    package var headers: [String: String]
    package var body: Body

    package init(status: Int = 200, headers: [String: String] = [:], body: Body = .bytes([])) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    package init(status: Int = 200, type: String, bytes: some Sequence<UInt8>) {
        self.init(status: status, headers: ["Content-Type": type], body: .bytes(Array(bytes)))
    }

    package static func redirect(to location: String, status: Int = 303) -> Response {
        Response(status: status, headers: ["Location": location])
    }

    package func setting(_ name: String, _ value: String) -> Response {
        var copy = self
        copy.headers[name] = value
        return copy
    }
}
