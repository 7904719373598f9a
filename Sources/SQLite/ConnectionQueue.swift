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

/// Hands out the least busy reader, and opens another only when all are in use.
final class ReaderPool: Sendable {
    private let path: String
    private let limit: Int
    private let readers = Mutex<[(queue: ConnectionQueue, load: Int)]>([])

    init(path: String, limit: Int) {
        self.path = path
        self.limit = limit
    }

    func checkOut() throws -> ConnectionQueue {
        try readers.withLock { readers in
            let idlest = readers.indices.min { readers[$0].load < readers[$1].load }
            if let idlest, readers[idlest].load == 0 || readers.count == limit {
                readers[idlest].load += 1
                return readers[idlest].queue
            }
            let connection = try Connection(path: path)
            try connection.execute(script: "PRAGMA query_only = ON")
            let queue = ConnectionQueue(connection)
            readers.append((queue, 1))
            return queue
        }
    }

    var all: [ConnectionQueue] { readers.withLock { $0.map(\.queue) } }

    func checkIn(_ queue: ConnectionQueue) {
        readers.withLock { readers in
            if let index = readers.firstIndex(where: { $0.queue === queue }) { readers[index].load -= 1 }
        }
    }
}
