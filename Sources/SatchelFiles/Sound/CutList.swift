import SatchelModel

/// The parts of a recording's silences that are left out.
///
/// Cuts fall on whole frames, which ffmpeg drops one by one, so the rendition is shorter by exactly what is listed.
struct CutList {
    static let framesPerSecond = 50
    /// What stays of a silence, at each end, so that no word is clipped and a pause is still a pause.
    private static let marginSeconds = 0.15

    /// In order, and apart from each other.
    let frames: [Range<Int>]

    /// - Parameter silences: In seconds, in order.
    init(silences: [Range<Double>]) {
        let rate = Double(Self.framesPerSecond)
        frames = silences.compactMap { silence in
            let first = Int(((silence.lowerBound + Self.marginSeconds) * rate).rounded(.up))
            let end = Int(((silence.upperBound - Self.marginSeconds) * rate).rounded(.down))
            return first < end ? first..<end : nil
        }
    }

    var cuts: [Cut] {
        let rate = Double(Self.framesPerSecond)
        return frames.map { Cut(startSeconds: Double($0.lowerBound) / rate, endSeconds: Double($0.upperBound) / rate) }
    }

    /// For ffmpeg's `aselect`: 1 if the frame numbered `n` stays. It is a binary search, since an hour has 180,000 frames
    /// and may have a thousand cuts.
    var selection: String { Self.selection(among: frames[...]) }

    private static func selection(among cuts: ArraySlice<Range<Int>>) -> String {
        guard !cuts.isEmpty else { return "1" }
        let middle = cuts.startIndex + cuts.count / 2
        let before = selection(among: cuts[..<middle])
        let after = selection(among: cuts[(middle + 1)...])
        return "if(lt(n,\(cuts[middle].lowerBound)),\(before),if(lt(n,\(cuts[middle].upperBound)),0,\(after)))"
    }
}
