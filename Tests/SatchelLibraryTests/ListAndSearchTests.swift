import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct ListAndSearchTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    func search(_ text: String) async throws -> [String] {
        try await fixture.items.all(ItemQuery(text: text)).titles
    }

    @Test(arguments: [
        ("Mañana en el Jardín", "JARDIN manana"), ("Straße nach Łódź", "strasse lodz"), ("Καλημέρα κόσμος", "ΚΟΣΜΟΣ"),
        ("Ёлка", "елка"),
        ("İstanbul", "istanbul"), ("東京都の朝ごはん", "東京"), ("東京都の朝ごはん", "朝"), ("東京都の朝ごはん", "ん"), ("第3回ラジオ番組", "ﾗｼﾞｵ"),
        ("iPhoneの話", "iphone"), ("ข่าวเช้าวันนี้", "เช้า"), ("שָׁלוֹם", "שלום"), ("नमस्ते दुनिया", "दुनिया"), ("서울에서", "서울"),
        ("It’s—done🎉", "done it's"),
        ("Cafe\u{301}s", "cafés"), ("Photosynthesis", "photosy"),
    ])
    func finds(title: String, query: String) async throws {
        try await fixture.subscribe(feed(episode(1, title: title), episode(2, title: "京東 วัน Other")))
        #expect(try await search(query) == [title])
    }

    @Test func titlesComeFirstAndMarkupIsNotIndexed() async throws {
        let entries = [
            episode(1, title: "Owls at dusk"), episode(2, title: "Owlets"),
            episode(3, notes: "<p>Of</p><a href='//hidden'>owls</a>"),
            episode(4, title: "More owls"),
        ]
        try await fixture.subscribe(feed(entries.joined(), title: "The Owls"))
        #expect(try await search("owls") == ["The Owls", "More owls", "Owls at dusk", "Episode 3"])
        #expect(try await search("dusk moths") == ["Owls at dusk"])
        #expect(try await search("hidden").isEmpty)
    }

    @Test func anEditedEpisodeIsFoundByItsNewWordsOnly() async throws {
        try await fixture.subscribe(feed(episode(1, title: "Owls")))
        try await fixture.refresh(feed(episode(1, title: "Bats", notes: "Caves")))
        #expect(try await search("owls") + search("moths") == [])
        #expect(try await search("bats caves") == ["Bats"])
    }

    @Test func noQueryIsTakenForSyntax() async throws {
        try await fixture.subscribe(feed(episode(1)))
        var random = SeededRandom(seed: 10)
        for _ in 1...200 {
            let noise = random.text(
                of: ["\"", "*", "(", " NOT ", " OR ", "-", "^", ":", "\0", "{", "東", "'"], count: 0...8)
            #expect(try await search("zzz " + noise).isEmpty)
        }
    }

    @Test func theIndexedWordsArePinned() {
        let words = IndexedWords(title: "Été 東京都", creators: "Ða", notes: "<p>a&amp;b</p>")
        #expect(words.text == "ete 東京 京都 都 da a b ")
    }

    @Test func thinningKeepsEveryWord() {
        var random = SeededRandom(seed: 12)
        for _ in 1...100 {
            let text = Array(random.text(of: ["a", "B", "7", "é", "東", " ", " ", "-", "’"], count: 0...3000).utf8)
            let words = { (text: String) in
                Set(text.utf8.split { $0 < 0x80 && !$0.isASCIIAlphanumeric }.map(Array.init))
            }
            #expect(words(SearchWords.indexedThinly(text)) == words(SearchWords.indexed(text)))
        }
        #expect(SearchWords.indexedThinly(Array("to be or not to be".utf8)) == "to be or not ")
    }

    @Test(arguments: [3, 150])
    func aBeginningFindsEveryWordThatHasIt(count: Int) async throws {
        let wanted = (1...count).map { episode($0, day: 1, notes: "Zebra\($0)é Ёлками\($0)") }
        try await fixture.subscribe(feed(wanted.joined(), episode(0, notes: "zebs zeb ёлки")))
        for beginning in ["ZEBR", "zebra", "episode елкам"] { #expect(try await search(beginning).count == count) }
        #expect(try await search("zeb").count == count + 1)
        #expect(try await search("zebrb") + search("龠龠龠") + search("ｚｚｚｚ") == [])
    }

    @Test(arguments: [ItemQuery(), ItemQuery(kind: .episode), ItemQuery(tag: .favorite), ItemQuery(text: "moths")])
    func pagesCoverEverythingOnce(query: ItemQuery) async throws {
        let episodes = try await fixture.subscribe(feed((1...23).map { episode($0, day: $0 / 5) }.joined()))
        try await fixture.library.changes(of: .owner).perform([.tag(.favorite)], on: episodes.map(\.id))
        var (query, seen) = (query, [LibraryItem]())
        query.limit = 4
        repeat {
            let page = try await fixture.items.page(query)
            (query.cursor, seen) = (page.next, seen + page.items.filter { $0.kind == .episode })
        } while query.cursor != nil
        #expect(seen.map(\.id) == episodes.map(\.id))
    }

    @Test func aTagExistsOnlyWhileSomethingHasIt() async throws {
        let episodes = try await fixture.subscribe(feed(episode(1), episode(2)))
        let art = try Tag(validating: "ART")
        try await fixture.perform(.tag(art), .tag(art), .tag(.favorite), on: episodes[0])
        try await fixture.perform(.tag(art), on: episodes[1])
        #expect(try await fixture.items.tags() == [TagCount(name: .favorite, count: 1), TagCount(name: art, count: 2)])
        try await fixture.perform(.untag(.favorite), on: episodes[0])
        #expect(try await fixture.items.tags().map(\.name) == [art])
    }
}
