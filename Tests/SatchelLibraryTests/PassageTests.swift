import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct PassageTests {
    @Test(arguments: [["moth ", "é ", "lantern\n"], ["東", "京", "都"]])
    func piecesCoverTheTextOverlapAndSplitNoCharacter(words: [String]) {
        var random = SeededRandom(seed: 16)
        let text = Array((0..<200_000).map { _ in words.randomElement(using: &random) ?? "" }.joined().utf8)
        let pieces = Array(TextPieces(text))
        #expect(pieces.count > 2)
        #expect(pieces.first?.startIndex == 0)
        #expect(pieces.last?.endIndex == text.count)
        for (piece, next) in zip(pieces, pieces.dropFirst()) {
            #expect(piece.count <= TextPieces.size)
            #expect(piece.endIndex - next.startIndex >= TextPieces.overlap)
            #expect(String(validating: piece, as: UTF8.self) != nil)
            #expect(TextPieces(text, from: next.startIndex).prefix(1).map(\.endIndex) == [next.endIndex])
        }
    }
}
