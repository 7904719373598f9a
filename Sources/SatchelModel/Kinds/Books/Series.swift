import SatchelBase

/// A book's place in a series, as a file or a folder's name gives it.
package struct Series: Equatable, Sendable {
    package static let indexes = -1e6...1e6

    package let name: String
    package let index: Double?

    /// Nil without a name.
    ///
    /// - Parameter number: Its first number counts, as of `Book 2.5`, `3 of 7` or `2.2.1`.
    package init?(_ name: String?, number: String?) {
        guard let name = name?.trimmed.nonEmpty else { return nil }
        self.name = name
        index = number.flatMap { Double($0) ?? Self.firstNumber(in: $0) }.flatMap {
            Self.indexes.contains($0) ? $0 : nil
        }
    }

    private static func firstNumber(in text: String) -> Double? {
        text.firstMatch(of: /[0-9]+(?:[.,][0-9]+)?/).flatMap { Double($0.output.replacing(",", with: ".")) }
    }
}
