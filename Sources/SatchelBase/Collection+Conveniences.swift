extension Collection {
    /// Nil in place of an empty collection, so that `??` can supply a fallback.
    @inlinable package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension Sequence where Element: Hashable {
    /// The first occurrence of each element, in order.
    package func withoutRepeats() -> [Element] {
        withoutRepeats(of: \.self)
    }
}

extension Sequence {
    /// The first element with each key, in order.
    package func withoutRepeats<Key: Hashable>(of key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }

    /// The first result of `transform` that is not nil.
    @inlinable
    package func firstValue<Value>(_ transform: (Element) throws -> Value?) rethrows -> Value? {
        for element in self {
            if let value = try transform(element) { return value }
        }
        return nil
    }
}
