import SatchelBase

/// Cuts a long text into pieces that are small enough to index and to quote from, between words where it has spaces.
///
/// Each piece repeats the end of the one before, so that a phrase is whole in at least one.
struct TextPieces: Sequence, IteratorProtocol {
    static let size = 256 << 10
    static let overlap = 512
    /// How far a cut may move to reach a space.
    private static let wordLimit = 128

    private let text: [UInt8]
    private var start: Int

    /// - Parameter start: Where an earlier piece of the same text began.
    init(_ text: [UInt8], from start: Int = 0) {
        self.text = text
        self.start = start
    }

    /// A slice keeps its indices, so `startIndex` locates it.
    mutating func next() -> ArraySlice<UInt8>? {
        guard start < text.count else { return nil }
        let isLast = text.count - start <= Self.size
        let piece = text[start..<(isLast ? text.count : cut(before: start + Self.size))]
        start = isLast ? text.count : cut(before: piece.endIndex - Self.overlap)
        return piece
    }

    private func cut(before index: Int) -> Int {
        let reach = text[(index - Self.wordLimit)...index]
        let startsScalar = { (byte: UInt8) in !UTF8.isContinuation(byte) }
        return reach.lastIndex(where: \.isASCIISpace) ?? reach.lastIndex(where: startsScalar) ?? index
    }
}
