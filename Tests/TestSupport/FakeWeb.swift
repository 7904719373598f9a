import SatchelBase
import SatchelKit
import Synchronization

package struct Reply: Sendable {
    package var status = 200
    package var headers: HTTPHeaders
    package var body: [UInt8]
    /// The transfer fails in this way after so many bytes.
    package var interruption: (after: Int, cause: FetchError.Cause)?
    package var statesLength = true
    /// Has an ETag, and honours If-None-Match, Range and If-Range.
    package var isStatic = false

    package init(_ body: some Sequence<UInt8>, status: Int = 200, headers: HTTPHeaders = [:]) {
        self.body = Array(body)
        self.status = status
        self.headers = headers
    }

    package static func text(_ text: String, status: Int = 200, headers: HTTPHeaders = [:]) -> Reply {
        Reply(text.utf8, status: status, headers: headers)
    }

    package static func file(_ body: some Sequence<UInt8>) -> Reply {
        var reply = Reply(body)
        reply.isStatic = true
        return reply
    }

    package static func redirect(_ status: Int, to location: String) -> Reply {
        Reply([], status: status, headers: ["Location": location])
    }

    package func cut(after count: Int, by cause: FetchError.Cause = .cutOff) -> Reply {
        var reply = self
        reply.interruption = (count, cause)
        return reply
    }

    fileprivate func negotiated(for request: HTTPRequest) -> Reply {
        guard isStatic else { return self }
        var reply = self
        let etag = "\"\(body.hashValue)\""
        reply.headers["ETag"] = etag
        if request.headers["If-None-Match"] == etag { return Reply([], status: 304) }
        if let start = request.headers["Range"].flatMap({ Int($0.dropFirst(6).dropLast()) }),
            request.headers["If-Range"] == etag
        {
            reply.status = 206
            reply.body = Array(body.dropFirst(start))
            reply.headers["Content-Range"] = "bytes \(start)-\(body.count - 1)/\(body.count)"
        }
        return reply
    }
}

/// A transport that answers from a table, and keeps a log. Any other address is 404.
package final class FakeWeb: Transport {
    package typealias Handler = @Sendable (HTTPRequest) async throws -> Reply

    private let handlers = Mutex<[String: Handler]>([:])
    private let exchanges = Mutex<[(request: HTTPRequest, status: Int)]>([])

    package init() {}

    package var client: HTTPClient { HTTPClient(transport: self, userAgent: "Satchel tests") }

    /// Answers with each reply in turn, and then repeats the last. A URL with no query matches any query.
    package func serve(_ url: String, _ replies: Reply...) {
        let left = Mutex(replies)
        serve(url) { _ in left.withLock { $0.count > 1 ? $0.removeFirst() : $0[0] } }
    }

    package func serve(_ url: String, handler: @escaping Handler) {
        handlers.withLock { $0[url] = handler }
    }

    package func requests(_ part: String = "/") -> [HTTPRequest] { log(part).map(\.request) }
    package func statuses(_ part: String = "/") -> [Int] { log(part).map(\.status) }

    package func send(_ request: HTTPRequest, receiver: @escaping ResponseReceiver) async throws -> HTTPResponseHead {
        let url = request.address.text
        let handler = handlers.withLock { $0[url] ?? $0[String(url.prefix { $0 != "?" })] }
        var reply = try await handler?(request).negotiated(for: request) ?? .text("Not found", status: 404)
        exchanges.withLock { $0.append((request, reply.status)) }
        if reply.statesLength, reply.headers["Content-Length"] == nil {
            reply.headers["Content-Length"] = String(reply.body.count)
        }
        let head = HTTPResponseHead(status: reply.status, headers: reply.headers)
        guard let sink = try receiver(head) else { return head }
        var rest = reply.body.prefix(reply.interruption?.after ?? .max)
        while !rest.isEmpty {
            try rest.prefix(700).withUnsafeBytes(sink)
            rest = rest.dropFirst(700)
        }
        if let interruption = reply.interruption { throw FetchError(request.address, interruption.cause) }
        return head
    }

    private func log(_ part: String) -> [(request: HTTPRequest, status: Int)] {
        exchanges.withLock { $0.filter { $0.request.address.text.contains(part) } }
    }
}
