import Dispatch
import Synchronization

/// Confines a connection to one serial queue, which is what makes it safe to share.
final class ConnectionQueue: @unchecked Sendable {
    private let connection: Connection
    private let queue = DispatchQueue(label: "sqlite")

    init(_ connection: Connection) {
        self.connection = connection
    }

    func run<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            queue.async { continuation.resume(with: Result { try body(self.connection) }) }
        }
    }
}

/// Hands out the least busy connection, and opens another only when all are in use.
final class ConnectionPool: Sendable {
    private let path: String
    private let limit: Int
    private let settings: String
    private let queues = Mutex<[(queue: ConnectionQueue, load: Int)]>([])

    init(path: String, limit: Int, settings: String) {
        self.settings = settings
        self.path = path
        self.limit = limit
    }

    var all: [ConnectionQueue] { queues.withLock { $0.map(\.queue) } }

    func run<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        let queue = try checkOut()
        defer { checkIn(queue) }
        return try await queue.run(body)
    }

    private func checkOut() throws -> ConnectionQueue {
        try queues.withLock { queues in
            let idlest = queues.indices.min { queues[$0].load < queues[$1].load }
            if let idlest, queues[idlest].load == 0 || queues.count == limit {
                queues[idlest].load += 1
                return queues[idlest].queue
            }
            let connection = try Connection(path: path)
            try connection.execute(script: settings)
            let queue = ConnectionQueue(connection)
            queues.append((queue, 1))
            return queue
        }
    }

    private func checkIn(_ queue: ConnectionQueue) {
        queues.withLock { queues in
            if let index = queues.firstIndex(where: { $0.queue === queue }) { queues[index].load -= 1 }
        }
    }
}
