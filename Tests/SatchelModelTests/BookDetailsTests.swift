import SatchelModel
import Testing

struct BookDetailsTests {
    @Test(arguments: [
        ("Adventure; Comedy; Sailing", ["Adventure", "Comedy", "Sailing"]),
        ("sea stories, Humour", ["Sea stories", "Humour"]),
        ("Great Britain -- History -- Charles II, 1660-1685", ["Great britain"]),
        ("Whaling--Fiction", ["Whaling"]),
        ("Ahab, Captain (Fictitious character) -- Fiction", []),
        ("Pepys, Samuel, 1633-1703", []),
        ("FICTION / Science Fiction / General", ["Fiction", "Science fiction"]),
        ("AC/DC", ["Ac/dc"]),
        ("A long and loving look at the moths that came to one lamp in one summer", []),
        ("favorite; ;", []),
    ])
    func subjectsBecomeShortTagsOrNone(subject: String, tags: [String]) {
        var book = BookDetails()
        book.subjects = [subject]
        #expect(book.subjectTags.map(\.name) == tags)
    }

    @Test(
        arguments: [
            ("2", 2), ("2.5", 2.5), ("2,5", 2.5), ("2.2.1", 2.2), ("Book 3 of 7", 3), ("-1", -1), ("Annual", nil),
            ("99999999999999999999", nil),
        ] as [(String, Double?)])
    func aSeriesTakesTheFirstNumber(number: String, index: Double?) {
        #expect(Series("Tales", number: number)?.index == index)
    }
}
