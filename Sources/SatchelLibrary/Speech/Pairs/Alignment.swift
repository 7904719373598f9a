/// Maps places in a book to moments of its audiobook, and back, by straight lines between what is known.
///
/// `Web/player/alignment.js` does the same with `points`, for when there is no connection.
struct Alignment: Sendable {
    struct Point: Hashable, Encodable, Sendable {
        /// UTF-16 units into all the book's sections together.
        let offset: Int
        let seconds: Double

        /// A narrator does not go back.
        func agrees(with other: Point) -> Bool {
            offset != other.offset && (offset < other.offset) == (seconds < other.seconds) && seconds != other.seconds
        }
    }

    /// How many seconds of hearing it takes to outweigh the pace that the two lengths suggest.
    private static let priorWeight = 20.0

    let textLength: Int
    let seconds: Double
    /// Where chapters of the same title begin, which is only an estimate.
    var chapters: [Point] = []
    /// Where words were really heard, in order.
    private(set) var heard: [Point] = []

    init(textLength: Int, seconds: Double) {
        self.textLength = textLength
        self.seconds = seconds
    }

    /// New points beat those that they contradict.
    mutating func add(heard new: [Point]) {
        let consistent = Self.ascending(new)
        heard = (heard.filter { old in consistent.allSatisfy(old.agrees) } + consistent).sorted {
            $0.offset < $1.offset
        }
    }

    /// In order, from end to end.
    var points: [Point] {
        let known = Self.ascending(heard + chapters.filter { chapter in heard.allSatisfy(chapter.agrees) })
        guard let first = known.first, let last = known.last else {
            return [Point(offset: 0, seconds: 0), Point(offset: textLength, seconds: seconds)]
        }
        // Either may have an introduction or an appendix that the other lacks, so the ends follow the pace instead.
        let pace = pace(of: known)
        let lead = min(first.seconds, Double(first.offset) / pace)
        let tail = max(min(seconds - last.seconds, Double(textLength - last.offset) / pace), 0)
        let opening = Point(offset: first.offset - Int(lead * pace), seconds: first.seconds - lead)
        let closing = Point(offset: last.offset + Int(tail * pace), seconds: last.seconds + tail)
        return Self.ascending([opening] + known + [closing])
    }

    func time(at offset: Int) -> Double {
        Self.interpolate(Double(offset), along: points.map { (Double($0.offset), $0.seconds) })
    }

    func offset(at time: Double) -> Int {
        Int(Self.interpolate(time, along: points.map { ($0.seconds, Double($0.offset)) }))
    }

    /// Whether words were heard so near a moment that hearing more would not help.
    func isCertain(at time: Double) -> Bool {
        let before = heard.last { $0.seconds <= time }.map { time - $0.seconds } ?? .infinity
        let after = heard.first { $0.seconds >= time }.map { $0.seconds - time } ?? .infinity
        return before + after <= 45 || min(before, after) <= 6
    }

    /// In characters a second.
    private func pace(of known: [Point]) -> Double {
        let overall = max(Double(textLength) / max(seconds, 1), 0.1)
        guard let first = known.first, let last = known.last else { return overall }
        return (Double(last.offset - first.offset) + overall * Self.priorWeight)
            / (last.seconds - first.seconds + Self.priorWeight)
    }

    private static func ascending(_ points: [Point]) -> [Point] {
        points.sorted { $0.offset < $1.offset }.reduce(into: []) { kept, point in
            if kept.last?.agrees(with: point) != false { kept.append(point) }
        }
    }

    private static func interpolate(_ x: Double, along line: [(x: Double, y: Double)]) -> Double {
        guard let index = line.firstIndex(where: { $0.x > x }) else { return line.last?.y ?? 0 }
        guard index > 0 else { return line[0].y }
        let from = line[index - 1]
        let to = line[index]
        return from.y + (x - from.x) / (to.x - from.x) * (to.y - from.y)
    }
}
