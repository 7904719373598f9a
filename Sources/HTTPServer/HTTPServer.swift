import CMicroHTTPD
import Foundation
import Synchronization

/// Serves HTTP/1.1 by calling a function for each request. The process must ignore SIGPIPE.
package final class HTTPServer: Sendable {
    package typealias Handler = @Sendable (Request) async -> Response

    /// Both as PEM.
    package typealias TLS = (certificates: String, key: String)

    private struct State {
        var isStopping = false
        var exchanges: [ObjectIdentifier: Exchange] = [:]
    }

    private static let connectionLimit: UInt32 = 2000
    private static let idleSeconds: UInt32 = 60
    /// How long requests in hand may take to finish once the server is told to stop.
    private static let grace = Duration.seconds(2)

    private let listener: Listener
    private let tls: TLS?
    private let handler: Handler
    private let state = Mutex(State())

    package init(on listener: Listener, tls: TLS? = nil, handler: @escaping Handler) {
        self.listener = listener
        self.tls = tls
        self.handler = handler
    }

    /// Serves until the task is cancelled, and returns when everything is closed.
    package func run() async throws {
        try await run { _ in
            while !Task.isCancelled { try? await Task.sleep(for: .seconds(86_400)) }
        }
    }

    /// Serves for as long as `body` runs.
    ///
    /// - Parameter body: Is given a function that leaves the listener, and all new clients, to another server.
    package func run(while body: (_ stopAccepting: () -> Void) async -> Void) async throws {
        let certificates = tls.flatMap { strdup($0.certificates) }
        let key = tls.flatMap { strdup($0.key) }
        defer {
            free(certificates)
            free(key)
        }
        let daemon = satchel_mhd_start(
            listener.descriptor, Self.connectionLimit, Self.idleSeconds, certificates, key,
            Unmanaged.passUnretained(self).toOpaque(),
            { context, connection, path, method, _, upload, uploadCount, slot in
                guard let context, let connection, let path, let method, let uploadCount, let slot,
                    let exchange = slot.pointee.map(Exchange.at)
                        ?? HTTPServer.at(context).begin(Connection(connection), method: method, path: path)
                else { return satchel_mhd_no }
                slot.pointee = exchange.address
                defer { uploadCount.pointee = 0 }
                let chunk = UnsafeRawBufferPointer(start: upload, count: upload == nil ? 0 : uploadCount.pointee)
                return exchange.advance(with: chunk) ? satchel_mhd_yes : satchel_mhd_no
            },
            { context, _, slot, _ in
                guard let context, let address = slot?.pointee else { return }
                slot?.pointee = nil
                HTTPServer.at(context).end(Exchange.at(address))
            })
        guard let daemon else { throw Listener.Failure(description: "the web server could not start") }
        await body { MHD_quiesce_daemon(daemon) }
        // In a task of its own, because a cancelled one cannot sleep.
        await Task { await drain() }.value
        MHD_stop_daemon(daemon)
    }

    private static func at(_ address: UnsafeMutableRawPointer) -> HTTPServer {
        Unmanaged.fromOpaque(address).takeUnretainedValue()
    }

    private var exchanges: [Exchange] { state.withLock { Array($0.exchanges.values) } }

    private func begin(_ connection: Connection, method: UnsafePointer<CChar>, path: UnsafePointer<CChar>) -> Exchange?
    {
        let exchange = Exchange(on: connection, method: String(cString: method), path: String(cString: path), handler)
        return state.withLock { state in
            guard !state.isStopping else { return nil }
            state.exchanges[ObjectIdentifier(exchange)] = exchange
            return exchange
        }
    }

    private func end(_ exchange: Exchange) {
        exchange.end()
        state.withLock { $0.exchanges[ObjectIdentifier(exchange)] = nil }
    }

    /// libmicrohttpd aborts the process if it is stopped while a connection is suspended.
    private func drain() async {
        state.withLock { $0.isStopping = true }
        let deadline = ContinuousClock.now + Self.grace
        repeat {
            try? await Task.sleep(for: .milliseconds(10))
        } while exchanges.contains(where: \.awaitsAnswer) && ContinuousClock.now < deadline
        for exchange in exchanges { exchange.end() }
        try? await Task.sleep(for: .milliseconds(50))
    }
}
