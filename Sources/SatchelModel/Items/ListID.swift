import Foundation
import SatchelBase

/// Names one of a user's ordered lists: Up next, or a playlist by the id of the change that made it.
package struct ListID: RawRepresentable, Hashable, Codable, Sendable {
    package static let upNext = ListID(rawValue: "queue")
    /// A playlist that every user has under this id, so that devices with no connection cannot each make one.
    package static let watchLater = ListID(rawValue: "00000000-0000-4000-8000-000000000001")

    package let rawValue: String

    package init(rawValue: String) {
        self.rawValue = rawValue
    }

    package init(_ id: UUID) {
        rawValue = id.uuidString.lowercased()
    }

    package init(playlist text: String) throws(InvalidField) {
        guard let id = UUID(uuidString: text) else {
            throw InvalidField(Message("{field} is not a UUID", ["field": "playlist"]))
        }
        self.init(id)
    }
}
