import SatchelModel
import TestSupport
import Testing

@testable import SatchelFiles

struct AudiobookTests {
    func track(_ path: String, _ tags: [String: String] = [:], chapters: [Double] = []) -> Audiobook.Track {
        Audiobook.Track(
            path: "/" + path + ".mp3", name: String(path.split(separator: "/").last ?? ""), tags: tags, seconds: 10,
            chapters: chapters.map { Chapter(startSeconds: $0, title: "At \(Int($0))") }, hasCover: false)
    }

    @Test(
        arguments: [
            ("Ann Reed/Tales/Book 2 - The Tide", "The Tide", 2), ("Ann Reed/Tales/Vol. 2.5 The Tide", "The Tide", 2.5),
            ("Ann Reed/Tales/2. The Tide", "The Tide", 2), ("Ann Reed/Tales/1994 - 02 - The Tide", "The Tide", 2),
            ("Old/Ann Reed/Tales/The Tide - Volume 12 [B002UZJGYY] {Ben Ito}", "The Tide", 12),
            ("Ann Reed/Tales/101 Dalmatians", "101 Dalmatians", nil), ("Ann Reed/Tales/1984", "1984", nil),
        ] as [(String, String, Double?)])
    func threeFoldersAreAuthorSeriesAndTitle(location: String, title: String, index: Double?) {
        let book = AudiobookName.metadata(at: location)
        #expect(book.title == title)
        #expect(book.authors == ["Ann Reed"])
        #expect(book.series?.name == "Tales")
        #expect(book.series?.index == index)
    }

    @Test func twoFoldersHaveNoSeries() {
        var expected = BookMetadata(title: "2 - The Tide", authors: ["Ann Reed"], year: 1994)
        expected.narrators = ["Ben Ito", "Cy Dunn"]
        #expect(AudiobookName.metadata(at: "Reed, Ann/(1994) - 2 - The Tide {Ben Ito & Cy Dunn}") == expected)
    }

    @Test(arguments: [
        ("Ann Reed, Ben Ito", ["Ann Reed", "Ben Ito"]), ("Reed, Ann; Ito, Ben", ["Ann Reed", "Ben Ito"]),
        ("Reed, Ann, Ito, Ben", ["Ann Reed", "Ben Ito"]), ("Ann Reed and Ben Ito", ["Ann Reed", "Ben Ito"]),
        ("Le Guin, Ursula K.", ["Ursula K. Le Guin"]), ("Ben Ito, Jr.", ["Ben Ito, Jr."]), ("Homer", ["Homer"]),
        ("Sandra Rand", ["Sandra Rand"]),
    ])
    func namesAreSplitAndTurnedRound(text: String, names: [String]) {
        #expect(AudiobookName.people(in: text) == names)
    }

    @Test(arguments: 0..<10 as Range<UInt64>)
    func discsAndTracksAreInOrderHoweverTheyAreListed(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        let byName = ["CD 2/Track 2", "CD 2/Track 10", "disc 10/Track 1"].map { track($0, ["track": "1"]) }
        let byTags = [("z", "1/2", "9"), ("y", "1/2", "10"), ("x", "2/2", "1/9")].map {
            track($0, ["disc": $1, "track": $2])
        }
        for tracks in [byName, byTags] {
            #expect(Audiobook(tracks.shuffled(using: &random)).tracks.map(\.path) == tracks.map(\.path))
        }
    }

    @Test func chaptersRunAcrossTheBook() {
        let starts = { (tracks: [Audiobook.Track]) in Audiobook(tracks).chapters.map(\.startSeconds) }
        #expect(
            starts([track("1", chapters: [0, 4]), track("2"), track("3", chapters: [0, 4])]) == [0, 4, 10, 20, 24])
        #expect(starts([track("1", chapters: [0, 14]), track("2", chapters: [0, 14])]) == [0, 14])
        let titles = { (tracks: [Audiobook.Track]) in Audiobook(tracks).chapters.map(\.title) }
        #expect(titles([track("1", ["title": "Ebb"]), track("2", ["title": "Flood"])]) == ["Ebb", "Flood"])
        #expect(
            titles([track("CD 1/1", ["title": "Tide"]), track("CD 2/1", ["title": "Tide"])]) == ["CD 1: 1", "CD 2: 1"])
    }

    @Test(arguments: [
        ["series": "Tales", "series-part": "2"], ["show": "Tales", "episode_id": "2"],
        ["mvnm": "Tales", "mvin": "2/5"],
        ["grouping": "Tales #2; Others #7"],
    ])
    func tagsNameTheSeries(tags: [String: String]) {
        #expect(Audiobook([track("a", tags)]).metadata.series == Series("Tales", number: "2"))
    }

    @Test func aChaptersTitleIsNotTheBooks() {
        #expect(Audiobook([track("1", ["title": "Ebb"]), track("2", ["title": "Flood"])]).metadata.title == nil)
        #expect(Audiobook([track("1", ["title": "Ebb"])]).metadata.title == "Ebb")
    }
}
