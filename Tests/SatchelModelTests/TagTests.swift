import SatchelModel
import TestSupport
import Testing

struct TagTests {
    @Test(arguments: [
        (" VERSION \t control\n", "Version control"), ("e\u{301}TÉ", "Été"), ("ΚΑΦΈΣ", "Καφές"), ("東京", "東京"),
    ])
    func showsWithOneCapital(typed: String, shown: String) {
        #expect(SatchelModel.Tag(typed)?.name == shown)
    }

    @Test(arguments: ["", " \n", "\u{1B}", String(repeating: "x", count: 101)])
    func refuses(name: String) {
        #expect(SatchelModel.Tag(name) == nil)
    }

    @Test func favoriteFirstThenAsInADictionary() {
        let names = ["Favorite", "Apple", "Éclair", "Ecology", "Łódź", "Lute", "Øl", "Zebra"]
        #expect(names.reversed().compactMap { SatchelModel.Tag($0) }.sorted().map(\.name) == names)
    }

    @Test func orderIsTotalAndANameLeadsBackToItsTag() {
        var random = SeededRandom(seed: 3)
        let pieces = ["a", "A", "á", "e", "É", "z", " ", "favorite", "ß", "ı", "İ", "Σ", "ς", "ǆ", "1"]
        let tags = (1...120).compactMap { _ in SatchelModel.Tag(random.text(of: pieces, count: 1...3)) }
        let sorted = Set(tags).sorted()
        for (index, tag) in sorted.enumerated() {
            #expect(SatchelModel.Tag(tag.name) == tag)
            #expect(sorted[(index + 1)...].allSatisfy { tag < $0 && !($0 < tag) })
        }
    }
}
