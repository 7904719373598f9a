/// Names one of a user's ordered lists.
package struct ListID: RawRepresentable, Hashable, Sendable {
    package static let upNext = ListID(rawValue: "queue")

    package let rawValue: String

    package init(rawValue: String) {
        self.rawValue = rawValue
    }
}
