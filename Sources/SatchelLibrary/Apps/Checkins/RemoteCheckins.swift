import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// Another server's check-ins, with a stored copy of its list and an outbox for when it cannot be reached.
package struct RemoteCheckins: Sendable {
    package struct Delivery: Sendable {
        /// How many check-ins had been waiting and are now on the server.
        package var sentCount = 0
        package var waiting: [Checkin] = []
        /// Why they are waiting.
        package var obstacle: ServiceError?
        package var failures: [Failure] = []
    }

    private struct OutboxEntry: Sendable {
        let id: Int64
        let key: UUID
        let checkin: Checkin
        let wasTried: Bool
    }

    let library: Library
    let user: User
    let client: CheckinsClient

    private var mine: SQL { "user_id = \(user.id) AND server = \(client.address)" }

    /// Stores the check-in, and then sends all that is waiting. Throws, keeping nothing, if this one is turned down.
    package func checkIn(_ checkin: Checkin) async throws -> Delivery {
        _ = try checkin.validatedItem()
        let id = try await library.database.write { db in
            try db.run(
                """
                INSERT INTO remote_outbox (user_id, server, key, json)
                VALUES (\(user.id), \(client.address), \(UUID().uuidString), \(try PackedColumn.encode(checkin)))
                """)
            return db.lastInsertedRowID
        }
        return try await deliver(newest: id)
    }

    /// Sends what is waiting, oldest first.
    package func deliver() async throws -> Delivery { try await deliver(newest: nil) }

    /// The server's list or, if it cannot be reached, the last copy and when that was read.
    package func list() async throws -> (checkins: [Checkin], copy: (readAt: Date, obstacle: ServiceError)?) {
        do {
            let checkins = try await client.checkins()
            let json = try PackedColumn.encode(checkins)
            try await library.database.write(.relaxed) {
                try $0.run("REPLACE INTO remote_list VALUES (\(user.id), \(client.address), \(library.now()), \(json))")
            }
            return (checkins, nil)
        } catch let error as ServiceError where error.mayPass {
            let copy = try await library.database.read { db in
                try db.first("SELECT json, read_at FROM remote_list WHERE \(mine)") {
                    (checkins: try PackedColumn.decode($0.next()) as [Checkin], readAt: try $0.next(Date.self))
                }
            }
            guard let copy else { throw error }
            return (copy.checkins, (copy.readAt, error))
        }
    }

    private func deliver(newest: Int64?) async throws -> Delivery {
        // Two commands that each read the list and then send would both send.
        let lock = try File(library.folder.path("outbox.lock"), flags: O_WRONLY | O_CREAT)
        defer { withExtendedLifetime(lock) {} }
        while !lock.tryLock() { try await Task.sleep(for: .milliseconds(50)) }

        var delivery = Delivery()
        for entry in try await outbox() {
            guard delivery.obstacle == nil else {
                delivery.waiting.append(entry.checkin)
                continue
            }
            do {
                try await update("UPDATE remote_outbox SET was_tried = 1 WHERE id = \(entry.id)")
                try await client.post(entry.checkin, key: entry.key, isRepeat: entry.wasTried)
                if entry.id != newest { delivery.sentCount += 1 }
            } catch let error as ServiceError where entry.id == newest && !error.mayPass && !entry.wasTried {
                try await update("DELETE FROM remote_outbox WHERE id = \(entry.id)")
                throw error
            } catch let error as ServiceError where error.kind == .refused && error.cause == nil {
                delivery.failures.append(try await keepHere(entry.checkin, refusedWith: error))
            } catch let error as ServiceError {
                delivery.obstacle = error
                if !error.mayPass { delivery.failures.append(Failure(error, outcome: Message("nothing was sent"))) }
                delivery.waiting.append(entry.checkin)
                continue
            }
            try await update("DELETE FROM remote_outbox WHERE id = \(entry.id)")
        }
        return delivery
    }

    /// One that the server will never take must neither be lost nor hold up the rest.
    private func keepHere(_ checkin: Checkin, refusedWith error: ServiceError) async throws -> Failure {
        var (item, place) = (checkin.item, checkin.item.place ?? PlaceDetails())
        place.private = true
        item.details = .place(place)
        _ = try await library.places(of: user).checkIn(item)
        return Failure(title: checkin.name, error, outcome: Message("kept in this library as a private check-in"))
    }

    private func outbox() async throws -> [OutboxEntry] {
        try await library.database.read { db in
            try db.all("SELECT id, key, json, was_tried FROM remote_outbox WHERE \(mine) ORDER BY id") {
                OutboxEntry(
                    id: try $0.next(), key: UUID(uuidString: try $0.next()) ?? UUID(),
                    checkin: try PackedColumn.decode($0.next()), wasTried: try $0.next())
            }
        }
    }

    private func update(_ sql: SQL) async throws {
        try await library.database.write { try $0.run(sql) }
    }
}

extension ServiceError {
    /// Whether the same request may work later with nothing changed, as when the connection is back.
    fileprivate var mayPass: Bool {
        if case .privateAddress = cause { return false }
        return ![.badKey, .notFound, .refused].contains(kind) && cause != .notHTTP
    }
}
