import Foundation
import SatchelBase
import SatchelKit

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// A transport on `URLSession`, for Apple platforms.
///
/// It cannot refuse private addresses. A server that fetches what strangers name should use `CurlTransport`.
public final class URLSessionTransport: Transport {
    private let session: URLSession
    private let delegate = SessionDelegate()

    /// Makes a transport with a session of its own, which uses no cache and no cookies.
    public init(configuration: URLSessionConfiguration = .ephemeral) {
        let configuration = configuration.copy() as? URLSessionConfiguration ?? .ephemeral
        configuration.urlCache = nil
        session = URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
    }

    deinit {
        session.finishTasksAndInvalidate()
    }

    /// Sends one request, as `Transport` describes.
    public func send(_ request: HTTPRequest, receiver: @escaping ResponseReceiver) async throws -> HTTPResponseHead {
        try Task.checkCancellation()
        let task = session.dataTask(with: try Self.convert(request))
        let (outcomes, outcome) = AsyncThrowingStream<HTTPResponseHead, any Error>.makeStream()
        delegate.begin(task, Exchange(request: request, receiver: receiver, outcome: outcome))
        defer { if delegate.end(task) != nil { abandon(task) } }
        let deadline = Task {
            guard let limit = request.totalTimeout else { return }
            try await Task.sleep(for: limit)
            outcome.finish(throwing: FetchError(request.address, .timedOut(limit)))
        }
        defer { deadline.cancel() }
        task.resume()
        for try await head in outcomes { return head }
        throw CancellationError()
    }

    /// On Linux, `cancel()` deadlocks in a cancellation handler, and crashes if the task completes before it takes effect.
    /// Completion runs on the delegate's queue, so that queue is held until a second call has waited for the first.
    private func abandon(_ task: URLSessionTask) {
        session.delegateQueue.addOperation {
            task.cancel()
            task.cancel()
        }
    }

    private static func convert(_ request: HTTPRequest) throws -> URLRequest {
        guard let url = URL(string: request.url) else { throw FetchError(request.address, .notHTTP) }
        var converted = URLRequest(url: url, cachePolicy: .reloadIgnoringLocalCacheData)
        converted.timeoutInterval = max(request.idleTimeout / .seconds(1), 1)
        converted.httpShouldHandleCookies = false
        if let body = request.body { (converted.httpMethod, converted.httpBody) = ("POST", body) }
        for (name, value) in request.headers.fields {
            let line = String(String.UnicodeScalarView(value.unicodeScalars.filter { $0.value >= 0x20 }))
            converted.addValue(line, forHTTPHeaderField: name)
        }
        if !request.acceptsCompression { converted.setValue("identity", forHTTPHeaderField: "Accept-Encoding") }
        return converted
    }
}
