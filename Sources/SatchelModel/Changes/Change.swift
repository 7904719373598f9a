import Foundation

/// Something that a person did. It is applied once, however often and in whatever order it arrives.
package struct Change: Equatable, Sendable {
    package enum Status: String, Encodable, Sendable {
        case applied
        case duplicate
        /// A later change to the same field had arrived first.
        case stale
        case rejected
    }

    package let id: UUID
    /// When the person acted.
    package var at: Date
    /// Empty if its action takes none.
    package let item: String
    package let action: Action

    package init(id: UUID = UUID(), at: Date, item: String, action: Action) {
        self.id = id
        self.at = at
        self.item = item
        self.action = action
    }

    /// Whether it makes a place or a playlist, which other changes may then name by its id.
    package var makesSomething: Bool {
        switch action {
        case .checkin: true
        case .playlist(let playlist, _): playlist == ListID(id)
        default: false
        }
    }
}
