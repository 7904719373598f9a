import Foundation
import SatchelKit

/// A change as a client sent it. Only the `id` has to be there; with anything else amiss it is rejected on its own.
package struct ReceivedChange: Decodable, Sendable {
    package struct Receipt: Encodable, Sendable {
        package let id: String
        package let status: Change.Status
        /// Why it was rejected.
        package let reason: String?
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
            guard let uuid = UUID(uuidString: id) else { throw LibraryError.invalid("id is not a UUID") }
            guard let at = Timestamp.parse(try fields.decode(String.self, forKey: .at)) else {
                throw LibraryError.invalid("at is not a time such as 2026-01-31T08:15:00Z")
            }
            let action = try Action(from: decoder)
            return Change(id: uuid, at: at, item: try fields.decode(String.self, forKey: .item), action: action)
        }
    }
}

extension Changes {
    /// Applies what a client sent, and answers each change in order.
    ///
    /// - Parameter clockError: How far the client's clock is behind.
    package func receive(_ batch: [ReceivedChange], shiftedBy clockError: TimeInterval) async throws -> [ReceivedChange
        .Receipt]
    {
        try await write { writer in
            try batch.map { received in
                switch received.change {
                case .success(var change):
                    change.at += clockError
                    let status = try writer.apply(change)
                    let reason = status == .rejected ? "\(LibraryError.noSuchItem(change.item))" : nil
                    return ReceivedChange.Receipt(id: received.id, status: status, reason: reason)
                case .failure(let error):
                    let reason = (error as? DecodingError)?.summary ?? "\(error)"
                    return ReceivedChange.Receipt(id: received.id, status: .rejected, reason: reason)
                }
            }
        }
    }
}
