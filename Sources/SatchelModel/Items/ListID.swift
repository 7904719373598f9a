import Foundation
import SatchelBase

/// Names one of a user's ordered lists: Up next, or a playlist by the id of the change that made it.
package struct ListID: RawRepresentable, Hashable, Codable, Sendable {
    package static let upNext = ListID(rawValue: "queue")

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
