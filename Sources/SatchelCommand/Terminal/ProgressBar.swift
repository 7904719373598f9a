import SatchelBase

/// One line of progress: `Title  ━━━━──────  12 MB of 48 MB  3.1 MB/s  0:12 left`.
struct ProgressBar {
    enum Unit {
        case bytes, things
    }

    private static let speedWindow = Duration.seconds(5)

    let title: String
    let unit: Unit
    var done: Int
    var total: Int?
    private var samples: [(time: ContinuousClock.Instant, done: Int)] = []

    init(title: String, unit: Unit, done: Int) {
        self.title = title.inert()
        self.unit = unit
        self.done = done
    }

    mutating func sample(at time: ContinuousClock.Instant) {
        // A download that starts again counts from less than before.
        samples.removeAll { time - $0.time > Self.speedWindow || $0.done > done }
        samples.append((time, done))
    }

    func line(width: Int) -> String {
        let amount = { unit == .bytes ? Readable.bytes($0) : String($0) }
        var figures = [amount(done) + (total.map { " of \(amount($0))" } ?? "")]
        if let speed, unit == .bytes { figures.append(Readable.bytes(Int(speed)) + "/s") }
        if let speed, let total, let seconds = Int32(exactly: (Double(max(total - done, 0)) / speed).rounded(.up)) {
            figures.append(Readable.clock(Int(seconds)) + " left")
        }
        // Fixed widths keep the bar still while the figures change.
        let titleWidth = max(min(unit == .bytes ? 32 : title.displayWidth, width - 54), 8)
        let barWidth = max(min(width - titleWidth - 44, 30), 0)
        let filled = total.map { Int(Double(barWidth) * min(Double(done) / Double(max($0, 1)), 1)) } ?? 0
        let bar = String(repeating: "━", count: filled) + String(repeating: "─", count: barWidth - filled)
        let label = title.truncated(toWidth: titleWidth).padded(toWidth: titleWidth)
        return ([label, bar] + figures).joined(separator: "  ").truncated(toWidth: width)
    }

    /// Per second, over the last few seconds.
    private var speed: Double? {
        guard let first = samples.first, let last = samples.last, last.time > first.time else { return nil }
        return Double(last.done - first.done) / ((last.time - first.time) / .seconds(1))
    }
}
