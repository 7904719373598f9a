/// A dictionary from each key to a set of values. A key exists only while it has a value.
public struct MultiMap<Key: Hashable, Value: Hashable>: Equatable {
    private var buckets: [Key: Set<Value>] = [:]
    /// How many keys each value is under.
    private var uses: [Value: Int] = [:]

    /// Makes an empty map.
    public init() {}

    /// The keys that have a value, in no order.
    public var keys: some Collection<Key> { buckets.keys }

    /// How many different values there are. One that is under several keys counts once.
    public var count: Int { uses.count }

    /// The values under a key; empty if there is no such key.
    public subscript(key: Key) -> Set<Value> { buckets[key] ?? [] }

    /// Puts a value under a key. Doing it again changes nothing.
    public mutating func insert(_ value: Value, for key: Key) {
        if buckets[key, default: []].insert(value).inserted { uses[value, default: 0] += 1 }
    }

    /// Takes a value from under a key, and the key with it if that was its last.
    public mutating func remove(_ value: Value, for key: Key) {
        guard buckets[key]?.remove(value) != nil else { return }
        if buckets[key]?.isEmpty == true { buckets[key] = nil }
        uses[value] = uses[value].flatMap { $0 > 1 ? $0 - 1 : nil }
    }
}

extension MultiMap: Sendable where Key: Sendable, Value: Sendable {}
