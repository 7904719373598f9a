import Foundation
import SatchelBase

/// Header fields, whose names ignore case.
public struct HTTPHeaders: Sendable, ExpressibleByDictionaryLiteral {
    /// Every field, in order.
    public private(set) var fields: [(name: String, value: String)] = []

    /// Makes fields from names and values.
    public init(dictionaryLiteral fields: (String, String)...) {
        self.fields = fields
    }

    /// The first value of a field. Setting it replaces all.
    public subscript(name: String) -> String? {
        get { fields.first { Self.matches($0.name, name) }?.value }
        set {
            fields.removeAll { Self.matches($0.name, name) }
            if let newValue { append(name, newValue) }
        }
    }

    package mutating func append(_ name: String, _ value: String) {
        fields.append((name, value))
    }

    private static func matches(_ left: String, _ right: String) -> Bool {
        left.utf8.count == right.utf8.count
            && left.utf8.elementsEqual(right.utf8) { $0.asciiLowercased == $1.asciiLowercased }
    }
}

/// A GET request or, if it has a `body`, a POST.
public struct HTTPRequest: Sendable {
    package var address: WebAddress
    /// The fields to send.
    public var headers: HTTPHeaders
    /// What to POST. A transport must not send it again by itself.
    public package(set) var body: Data?
    /// Whether `HTTPClient.fetch` should read the body of an answer with this head.
    package var isBodyWanted: @Sendable (HTTPResponseHead) -> Bool = { _ in true }
    /// Sent on each hop that they apply to, and on no other.
    package var credentials: Credentials?
    /// Off for media, where byte offsets must match the file.
    package var acceptsCompression = true
    /// How long the server may stay silent.
    package var idleTimeout = Duration.seconds(30)
    /// How long one hop may take in all; nil for no limit.
    package var totalTimeout: Duration? = .seconds(180)

    /// The address, escaped as it should be sent.
    public var url: String { address.text }

    package init(_ address: WebAddress, headers: HTTPHeaders = [:], credentials: Credentials? = nil) {
        self.address = address
        self.headers = headers
        self.credentials = credentials
    }
}

/// The status and headers of an answer.
public struct HTTPResponseHead: Sendable {
    /// The status code, such as 200.
    public var status: Int
    /// The fields that were received.
    public var headers: HTTPHeaders

    /// Makes a head.
    public init(status: Int, headers: HTTPHeaders = [:]) {
        self.status = status
        self.headers = headers
    }

    package var isSuccess: Bool { (200..<300).contains(status) }

    package var isCompressed: Bool { contentCodings.contains(where: Self.compressions.contains) }

    /// What `Content-Encoding` names that is no compression. Misconfigured servers put their charset there.
    package var unknownCoding: String? {
        contentCodings.first { !Self.compressions.contains($0) && $0 != "identity" }
    }

    private static let compressions: Set = ["gzip", "x-gzip", "deflate", "br", "zstd"]

    private var contentCodings: [String] {
        headers.fields.filter { $0.name.lowercased() == "content-encoding" }
            .flatMap { $0.value.lowercased().split(separator: ",").compactMap(\.trimmed.nonEmpty) }
    }

    /// The length of the body as it is delivered. Unknown for a compressed one.
    package var contentLength: Int? {
        guard !isCompressed else { return nil }
        return headers["Content-Length"].flatMap { Int($0) }.flatMap { $0 >= 0 ? $0 : nil }
    }

    package var charset: String? {
        let parameters = (headers["Content-Type"] ?? "").lowercased().split(separator: ";").map(\.trimmed)
        return parameters.first { $0.hasPrefix("charset=") }.map { $0.dropFirst(8).filter { $0 != "\"" } }
            ?? unknownCoding
    }

    /// The pause that `Retry-After` asks for, as seconds or a date, capped at a day.
    package var retryAfter: Duration? {
        guard let text = headers["Retry-After"] else { return nil }
        let now = headers["Date"].flatMap(Timestamp.parse) ?? Date()
        guard let seconds = Double(text) ?? Timestamp.parse(text)?.timeIntervalSince(now), !seconds.isNaN else {
            return nil
        }
        return .seconds(min(max(seconds, 0), 86_400))
    }

    var redirectLocation: String? {
        [301, 302, 303, 307, 308].contains(status) ? headers["Location"]?.nonEmpty : nil
    }
}

/// The end of a chain of redirects.
package struct HTTPResponse: Sendable {
    package let head: HTTPResponseHead
    /// The address that answered.
    package let address: WebAddress
    /// The last address reached by permanent redirects alone, if the first redirect was one.
    package let movedTo: WebAddress?
    package var body: [UInt8]

    package init(head: HTTPResponseHead, address: WebAddress, movedTo: WebAddress? = nil, body: [UInt8] = []) {
        self.head = head
        self.address = address
        self.movedTo = movedTo
        self.body = body
    }

    /// The error that this answer amounts to when its status was not the expected one.
    package var failure: FetchError {
        FetchError(address, .status(head.status, retryAfter: head.retryAfter))
    }
}
