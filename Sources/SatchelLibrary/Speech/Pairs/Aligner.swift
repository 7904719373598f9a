import SatchelFormats

/// Closes in on one place of a pair by listening to a few short clips, rather than to the whole book.
struct Aligner: Sendable {
    /// What is known of the place.
    enum Target: Sendable {
        case offset(Int)
        case seconds(Double)
    }

    /// The words that are spoken in `clipLength` seconds from a moment on.
    typealias Listen = @Sendable (_ start: Double) async throws -> [SpeechSegment]

    static let clipLength = 30.0
    /// So a jump costs two minutes of sound at most.
    private static let clipLimit = 4

    var alignment: Alignment
    let words: BookWords

    func time(of target: Target) -> Double {
        switch target {
        case .offset(let offset): alignment.time(at: offset)
        case .seconds(let seconds): seconds
        }
    }

    /// Each clip is taken where the target seems to be, by all that has been heard before it.
    mutating func closeIn(on target: Target, listen: Listen) async throws {
        var tried: [Double] = []
        while tried.count < Self.clipLimit, !alignment.isCertain(at: time(of: target)) {
            guard let start = nextStart(near: time(of: target), after: tried) else { return }
            tried.append(start)
            let expected = alignment.offset(at: start)
            alignment.add(heard: words.locate(try await listen(start), near: expected))
        }
    }

    /// Where a clip has told nothing, as in an introduction or in music, the next is taken ever further inwards.
    private func nextStart(near time: Double, after tried: [Double]) -> Double? {
        let direction: Double = time < alignment.seconds * 0.75 ? 1 : -1
        let step = min(max(alignment.seconds / 20, Self.clipLength * 1.5), 240)
        let latest = max(alignment.seconds - Self.clipLength, 0)
        let starts = [0, 1, 3, 7].map { min(max(time - Self.clipLength / 2 + direction * step * $0, 0), latest) }
        return starts.first { start in tried.allSatisfy { abs($0 - start) > Self.clipLength / 3 } }
    }
}
