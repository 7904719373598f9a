/// Some text that a search found, with what stands around it.
package struct Passage: Hashable, Codable, Sendable {
    package let before: String
    package let text: String
    package let after: String
    package var section: Int?
    /// In a recording, the moment that it belongs to.
    package var startSeconds: Double?
    package var speaker: String?
    /// The id of the note that it is in, if it is not in the book itself.
    package var note: String?

    package init(before: String, text: String, after: String) {
        self.before = before
        self.text = text
        self.after = after
    }
}
