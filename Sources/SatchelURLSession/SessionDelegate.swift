import Foundation
import SatchelBase
import SatchelKit
import Synchronization

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// One request in flight.
struct Exchange: Sendable {
    let request: HTTPRequest
    let receiver: ResponseReceiver
    /// Takes the head once the body is complete, or the error.
    let outcome: AsyncThrowingStream<HTTPResponseHead, any Error>.Continuation
    var head: HTTPResponseHead?
    var sink: BodySink?
}

/// Hands a session's callbacks to its exchanges. Only a session's own delegate can refuse a redirect on Linux.
final class SessionDelegate: NSObject, URLSessionDataDelegate, Sendable {
    private let exchanges = Mutex<[Int: Exchange]>([:])

    func begin(_ task: URLSessionTask, _ exchange: Exchange) {
        exchanges.withLock { $0[task.taskIdentifier] = exchange }
    }

    /// Returns the exchange if it was still going on. Its receiver and sink are not called afterwards.
    func end(_ task: URLSessionTask) -> Exchange? {
        exchanges.withLock { $0.removeValue(forKey: task.taskIdentifier) }
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        advance(task, with: response)
        completionHandler(nil)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        advance(dataTask, with: dataTask.response, data: data)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        if error == nil { advance(task, with: task.response) }
        guard let exchange = end(task) else { return }
        if let head = exchange.head, error == nil {
            exchange.outcome.yield(head)
        } else {
            exchange.outcome.finish(throwing: FetchError(exchange.request.address, Self.cause(of: error, in: exchange)))
        }
    }

    private func advance(_ task: URLSessionTask, with response: URLResponse?, data: Data = Data()) {
        exchanges.withLock { exchanges in
            guard var exchange = exchanges[task.taskIdentifier] else { return }
            do {
                if exchange.head == nil, let response = response as? HTTPURLResponse {
                    let head = HTTPResponseHead(response)
                    exchange.head = head
                    exchange.sink = try exchange.receiver(head)
                    if exchange.sink == nil { exchange.outcome.yield(head) }
                }
                if let sink = exchange.sink, !data.isEmpty { try data.withUnsafeBytes(sink) }
            } catch {
                exchange.sink = nil
                exchange.outcome.finish(throwing: error)
            }
            exchanges[task.taskIdentifier] = exchange
        }
    }

    private static func cause(of error: (any Error)?, in exchange: Exchange) -> FetchError.Cause {
        let detail = error?.localizedDescription ?? "there was no answer"
        switch (error as? URLError)?.code {
        case .timedOut?: return .timedOut(exchange.request.idleTimeout)
        case .cannotFindHost?, .dnsLookupFailed?: return .unknownHost
        case .serverCertificateUntrusted?, .serverCertificateHasBadDate?, .serverCertificateHasUnknownRoot?:
            return .certificate(detail)
        default: return exchange.head == nil ? .connection(Message(verbatim: detail)) : .cutOff
        }
    }
}

extension HTTPResponseHead {
    fileprivate init(_ response: HTTPURLResponse) {
        self.init(status: response.statusCode)
        for case (let name as String, let value as String) in response.allHeaderFields { headers.append(name, value) }
    }
}
