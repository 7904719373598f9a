import Foundation
import SatchelBase

/// A label on an item. Case does not matter, and it shows with one capital: `Version control`.
///
/// `Favorite` sorts first, then the rest from A to Z, with accented letters beside their plain ones.
package struct Tag: Hashable, Comparable, Sendable, CustomStringConvertible {
    package static let favorite = Tag(key: "favorite")
    package static let maximumLength = 100

    /// The lower-case form by which tags are compared and stored.
    package let key: String

    /// Nil if the name is blank or longer than `maximumLength`.
    package init?(_ name: String) {
        let words = name.unicodeScalars.split {
            $0.properties.isWhitespace || $0.properties.generalCategory == .control
        }
        // The capital is put on and taken off again, so that the name as shown leads back to the same tag.
        let key = Self.lowercased(Tag(key: Self.lowercased(words.map { String($0) }.joined(separator: " "))).name)
        guard (1...Self.maximumLength).contains(key.unicodeScalars.count) else { return nil }
        self.key = key
    }

    /// A tag from a `key` that was stored earlier.
    package init(key: String) {
        self.key = key
    }

    package var name: String { key.prefix(1).uppercased() + key.dropFirst() }
    package var description: String { name }

    /// Swift turns İ into i and a combining dot, and Σ into σ even at the end of a word.
    private static func lowercased(_ text: String) -> String {
        if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.lowercased() }
        let letters = Array(text.precomposedStringWithCanonicalMapping.replacing("İ", with: "i").lowercased())
        return String(
            zip(letters, letters.dropFirst() + " ").map {
                $0 == "σ" && !$1.isLetter ? "ς" : $0 == "ς" && $1.isLetter ? "σ" : $0
            })
    }

    package static func < (left: Tag, right: Tag) -> Bool {
        if left == favorite || right == favorite { return right != favorite }
        return (left.key.folded, left.key) < (right.key.folded, right.key)
    }
}

extension Tag: Codable {
    package init(validating name: String) throws(InvalidField) {
        guard let tag = Tag(name) else {
            throw InvalidField(
                Message("a tag must not be blank or longer than {limit} characters", ["limit": Tag.maximumLength]))
        }
        self = tag
    }

    package init(from decoder: any Decoder) throws {
        try self.init(validating: String(from: decoder))
    }

    package func encode(to encoder: any Encoder) throws {
        try name.encode(to: encoder)
    }
}
