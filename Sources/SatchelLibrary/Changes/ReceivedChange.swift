import Foundation
import SatchelBase
import SatchelModel

/// A change as a client sent it. Only the `id` has to be there; with anything else amiss it is rejected on its own.
package struct ReceivedChange: Decodable, Sendable {
    package struct Receipt: Encodable, Sendable {
        package let id: String
        package let status: Change.Status
        /// Why it was rejected.
        var error: ErrorRecord?

        private enum CodingKeys: CodingKey {
            case id, status, reason, code
        }

        package func encode(to encoder: any Encoder) throws {
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encode(id, forKey: .id)
            try fields.encode(status, forKey: .status)
            try fields.encodeIfPresent(error, forKey: .reason)
            try fields.encodeIfPresent(error?.errorCode, forKey: .code)
        }
    }

    private enum CodingKeys: CodingKey {
        case id, at, item
    }

    let id: String
    let change: Result<Change, any Error>

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        let id = try fields.decode(String.self, forKey: .id)
        self.id = id
        change = Result {
            guard let uuid = UUID(uuidString: id) else { throw LibraryError.invalid(Message("id is not a UUID")) }
            guard let at = Timestamp.parseISO8601(try fields.decode(String.self, forKey: .at)) else {
                throw LibraryError.invalid(Message("at is not a time such as 2026-01-31T08:15:00Z"))
            }
            let action = try Action(from: decoder)
            let item = action.takesItem ? try fields.decode(String.self, forKey: .item) : ""
            return Change(id: uuid, at: at, item: item, action: action)
        }
    }
}

extension ReceivedChange {
    init(_ change: Change) {
        id = change.id.uuidString
        self.change = .success(change)
    }

    fileprivate var makesSomething: Bool { (try? change.get().makesSomething) == true }

    /// Applies it, and says how that went.
    func receipt(from writer: ChangeWriter, clockError: TimeInterval = 0) throws -> Receipt {
        switch change {
        case .success(var change):
            change.at += clockError
            do {
                return Receipt(id: id, status: try writer.apply(change))
            } catch let error as LibraryError {
                return Receipt(id: id, status: .rejected, error: ErrorRecord(error))
            }
        case .failure(let error as DecodingError):
            return Receipt(id: id, status: .rejected, error: ErrorRecord(.invalidValue, error.summary))
        case .failure(let error):
            return Receipt(id: id, status: .rejected, error: ErrorRecord(error))
        }
    }
}

extension Changes {
    /// Applies what a device did, perhaps long ago, and answers each change in order. A rejected one stops no other.
    ///
    /// - Parameter clockError: How far the device's clock is behind.
    package func receive(_ batch: [ReceivedChange], shiftedBy clockError: TimeInterval) async throws -> [ReceivedChange
        .Receipt]
    {
        try await write { writer in
            // New places and playlists go first, because other changes may be to them.
            let first = try batch.map { $0.makesSomething ? try $0.receipt(from: writer, clockError: clockError) : nil }
            return try zip(batch, first).map { try $1 ?? $0.receipt(from: writer, clockError: clockError) }
        }
    }
}
