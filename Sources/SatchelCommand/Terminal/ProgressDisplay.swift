import Synchronization

/// Progress bars on standard error, redrawn in place. It draws nothing unless that is a terminal.
final class ProgressDisplay: Sendable {
    private let bars = Mutex<[(id: String, bar: ProgressBar)]>([])

    /// Shows the bars that `body` reports, and erases them when it ends.
    static func showing<Value>(on terminal: Terminal, _ body: (ProgressDisplay) async throws -> Value) async throws
        -> Value
    {
        let display = ProgressDisplay()
        guard terminal.messages.isInteractive else { return try await body(display) }
        return try await withThrowingTaskGroup { group in
            group.addTask { await display.draw(on: terminal.messages) }
            defer { group.cancelAll() }
            return try await body(display)
        }
    }

    func update(_ id: String, title: String, done: Int, total: Int?, unit: ProgressBar.Unit) {
        bars.withLock { bars in
            let index = bars.firstIndex { $0.id == id } ?? bars.endIndex
            if index == bars.endIndex { bars.append((id, ProgressBar(title: title, unit: unit, done: done))) }
            (bars[index].bar.done, bars[index].bar.total) = (done, total)
        }
    }

    /// The progress of a batch, as one bar.
    func counting(_ title: String) -> @Sendable (Int, Int) -> Void {
        { self.update(title, title: title, done: $0, total: $1, unit: .things) }
    }

    func remove(_ id: String) {
        bars.withLock { $0.removeAll { $0.id == id } }
    }

    private func draw(on stream: Terminal.Stream) async {
        var erase = ""
        while (try? await Task.sleep(for: .milliseconds(100))) != nil {
            let width = stream.width - 1
            let lines = bars.withLock { bars in
                for index in bars.indices { bars[index].bar.sample(at: .now) }
                return bars.map { $0.bar.line(width: width) + "\n" }
            }
            stream.tell(erase + lines.joined())
            erase = lines.isEmpty ? "" : "\r\u{1B}[\(lines.count)A\u{1B}[J"
        }
        stream.tell(erase)
    }
}
