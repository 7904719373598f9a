import Foundation
import Synchronization

/// A real server on loopback that answers every request with the same bytes, so that tests can break HTTP at will.
package final class ScriptedServer: Sendable {
    package let port: UInt16
    private let listener: Int32
    private let log = Log()

    private final class Log: Sendable {
        let requests = Mutex<[String]>([])
    }

    /// - Parameter thenHangs: Keeps the connection open and silent after the answer, until the client leaves.
    package init(answer: some Sequence<UInt8>, thenHangs: Bool = false) {
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        var address = sockaddr_in(
            sin_family: sa_family_t(AF_INET), sin_port: 0, sin_addr: in_addr(s_addr: INADDR_LOOPBACK.bigEndian),
            sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                precondition(
                    bind(listener, $0, length) == 0 && listen(listener, 512) == 0
                        && getsockname(listener, $0, &length) == 0)
            }
        }
        self.listener = listener
        port = UInt16(bigEndian: address.sin_port)
        let (answer, log) = (Array(answer), log)
        Thread.detachNewThread {
            while case let connection = accept(listener, nil, nil), connection >= 0 {
                Thread.detachNewThread { Self.serve(connection, answer: answer, thenHangs: thenHangs, log: log) }
            }
            close(listener)
        }
    }

    deinit {
        shutdown(listener, Int32(SHUT_RDWR))
    }

    package var origin: String { "http://127.0.0.1:\(port)" }
    package var requests: [String] { log.requests.withLock { $0 } }

    private static func serve(_ connection: Int32, answer: [UInt8], thenHangs: Bool, log: Log) {
        defer { close(connection) }
        var buffer = [UInt8](repeating: 0, count: 16384)
        let count = recv(connection, &buffer, 16384, 0)
        log.requests.withLock { $0.append(String(decoding: buffer.prefix(max(count, 0)), as: UTF8.self)) }
        send(connection, answer, answer.count, Int32(MSG_NOSIGNAL))
        if thenHangs { recv(connection, &buffer, 1, 0) }
    }
}
