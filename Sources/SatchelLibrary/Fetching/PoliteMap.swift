extension Array where Element: Sendable {
    /// Transforms the elements concurrently, within a limit for each host and one for all. Results keep their order.
    ///
    /// - Parameter progress: Told how many are done, after each one.
    func politeMap<Value: Sendable>(
        atOnce limit: Int, perHost hostLimit: Int, host: (Element) -> String, progress: (Int) -> Void = { _ in },
        _ transform: @escaping @Sendable (Element) async -> Value
    ) async throws -> [Value] {
        let hosts = map(host)
        return try await withThrowingTaskGroup(of: (Int, Value).self) { group in
            var waiting = [Int](indices)
            var busy: [String: Int] = [:]
            var results: [(index: Int, value: Value)] = []
            while true {
                try Task.checkCancellation()
                while count - waiting.count - results.count < limit,
                    let position = waiting.firstIndex(where: { busy[hosts[$0], default: 0] < hostLimit })
                {
                    let index = waiting.remove(at: position)
                    busy[hosts[index], default: 0] += 1
                    group.addTask { (index, await transform(self[index])) }
                }
                guard let (index, value) = try await group.next() else { break }
                busy[hosts[index], default: 1] -= 1
                results.append((index, value))
                progress(results.count)
            }
            return results.sorted { $0.index < $1.index }.map(\.value)
        }
    }

    /// The same for work that asks no host.
    func concurrentMap<Value: Sendable>(atOnce limit: Int, _ transform: @escaping @Sendable (Element) async -> Value)
        async throws -> [Value]
    {
        try await politeMap(atOnce: limit, perHost: limit, host: { _ in "" }, transform)
    }
}

/// Told how many parts of a batch are done, and how many there are.
package typealias BatchProgress = @Sendable (_ done: Int, _ total: Int) -> Void
