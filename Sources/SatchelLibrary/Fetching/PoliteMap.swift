extension Array where Element: Sendable {
    /// Transforms the elements concurrently, within a limit for each host and one for all. Results keep their order.
    ///
    /// - Parameter progress: Told how many are done, after each one.
    func politeMap<Value: Sendable>(
        atOnce limit: Int, perHost hostLimit: Int, host: (Element) -> String, progress: (Int) -> Void = { _ in },
        _ transform: @escaping @Sendable (Element) async -> Value
    ) async throws -> [Value] {
        let hosts = map(host)
        let queues = Dictionary(grouping: indices) { hosts[$0] }
        return try await withThrowingTaskGroup(of: (Int, Value).self) { group in
            // An element waits for its host until it is ready, and then only for a free turn.
            var waiting = queues.mapValues { $0.dropFirst(hostLimit) }
            var ready = queues.values.flatMap { $0.prefix(hostLimit) }.sorted()[...]
            var runningCount = 0
            var results: [(index: Int, value: Value)] = []
            while true {
                try Task.checkCancellation()
                while runningCount < limit, let index = ready.popFirst() {
                    runningCount += 1
                    group.addTask { (index, await transform(self[index])) }
                }
                guard let (index, value) = try await group.next() else { break }
                runningCount -= 1
                if let next = waiting[hosts[index]]?.popFirst() { ready.append(next) }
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
