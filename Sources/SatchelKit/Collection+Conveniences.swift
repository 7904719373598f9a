extension Collection {
    /// Nil in place of an empty collection, so that `??` can supply a fallback.
    @inlinable package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension Sequence where Element: Hashable {
    /// The first occurrence of each element, in order.
    package func withoutRepeats() -> [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Sequence {
    /// The first result of `transform` that is not nil.
    @inlinable
    package func firstValue<Value>(_ transform: (Element) throws -> Value?) rethrows -> Value? {
        for element in self {
            if let value = try transform(element) { return value }
        }
        return nil
    }
}
