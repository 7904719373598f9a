import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

extension Fixture {
    /// What a search of the library finds, each with its passage.
    func search(_ text: String, filter: ItemQuery.Filter? = nil, as user: User = .owner) async throws -> [LibraryItem] {
        try await library.items(of: user).pageWithPassages(ItemQuery(text: text, filter: filter)).items
    }
}

struct TranscriptTests {
    static let talk = """
        WEBVTT

        00:01.000 --> 00:04.000
        <v Ada>Good evening.

        01:05.500 --> 01:08.000
        <v Ben>I saw a hawk.

        01:08.000 --> 01:12.000
        <v Ada>Moth or bird? R&amp;D &lt;never&gt; says.
        """

    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    func published(_ numbers: Int...) -> Reply {
        let episodes = numbers.map {
            fixture.web.serve("https://cdn.example/\($0).vtt", .text(Self.talk))
            let tag = #"<podcast:transcript url="https://cdn.example/\#($0).vtt" type="text/vtt"/>"#
            return episode($0, notes: "", more: tag)
        }
        return feed(episodes.joined())
    }

    func fetchDue() async throws {
        try await fixture.library.jobs.runDue(for: TranscriptFetcher(library: fixture.library))
    }

    @Test func anErrorPageIsNoTranscriptAndTheRealOneIsFetchedLater() async throws {
        let id = try await fixture.subscribe(published(1))[0].id
        let transcripts = fixture.library.transcripts(for: .owner)
        fixture.web.serve(
            "https://cdn.example/1.vtt", .text("<html><body>Access denied</body></html>"), .text(Self.talk))
        await #expect(throws: LibraryError.self) { try await transcripts.cues(of: id) }
        #expect(try await transcripts.cues(of: id).count == 3)
    }

    @Test func onlyWhatIsNewQueuedBegunPlayedOrDownloadedIsFetched() async throws {
        let episodes = Array(try await fixture.subscribe(published(1, 2, 3, 4, 5)).reversed())
        try await fetchDue()
        #expect(fixture.web.requests(".vtt").isEmpty)

        fixture.web.serve("https://cdn.example/4.mp3", .file(audio()))
        try await fixture.perform(.queue(rank: nil), on: episodes[0])
        try await fixture.perform(.position(seconds: 9), on: episodes[1])
        try await fixture.perform(.played(true), on: episodes[2])
        _ = try await fixture.download(episodes[3])
        try await fixture.refresh(published(1, 2, 3, 4, 5, 6))
        try await fetchDue()
        #expect(try await fixture.search("evening").titles.sorted() == [1, 2, 3, 4, 6].map { "Episode \($0)" })
        #expect(try await fixture.search("evening", filter: .heard).titles.sorted() == ["Episode 2", "Episode 3"])

        try await fixture.library.transcripts(for: .owner).request(fixture.shows()[0].id)
        try await fetchDue()
        #expect(try await fixture.search("evening").count == 6)
        #expect(fixture.web.requests(".vtt").count == 6)
    }

    @Test(arguments: [
        ("good EVENING", "Ada", 1.0), ("hawk", "Ben", 65.5), ("a hawk moth", "Ben", 65.5), ("neve", "Ada", 68),
    ])
    func aHitHasItsSpeakerAndItsTime(words: String, speaker: String, seconds: Double) async throws {
        try await fixture.perform(.queue(rank: nil), on: fixture.subscribe(published(1))[0])
        try await fetchDue()
        let match = try await fixture.search(words).first?.match
        #expect((match?.speaker, match?.startSeconds) == (speaker, seconds))
    }

    @Test func everyPairOfNeighboringWordsIsFoundWhereItIsSaid() async throws {
        let item = try await fixture.subscribe(published(1))[0]
        let padding = String(repeating: "and so on ", count: 40)
        let cues = (0..<40).map { "00:\($0 + 10):00.000 --> 00:\($0 + 10):30.000\nfirst\($0) \(padding) last\($0)." }
        fixture.web.serve("https://cdn.example/1.vtt", .text((["WEBVTT"] + cues).joined(separator: "\n\n")))
        _ = try await fixture.library.transcripts(for: .owner).cues(of: item.id)
        #expect(try await fixture.count("transcript_piece") ?? 0 > 2)
        for number in 0..<39 {
            let match = try await fixture.search("last\(number) first\(number + 1)").first?.match
            #expect(match?.startSeconds == Double(number + 10) * 60)
        }
    }

    @Test func oneThatCannotBeHadIsTriedOnceAndAgainWhenAskedFor() async throws {
        let item = try await fixture.subscribe(published(1))[0]
        fixture.web.serve("https://cdn.example/1.vtt", .text("", status: 404), .text(Self.talk))
        for seconds in [5.0, 10] {
            try await fixture.perform(.position(seconds: seconds), on: item)
            try await fetchDue()
        }
        #expect(fixture.web.statuses(".vtt") == [404])
        #expect(try await fixture.library.jobs.stopped(for: .owner).isEmpty)
        #expect(try await fixture.library.transcripts(for: .owner).cues(of: item.id).count == 3)
    }

    @Test func onlyThoseWhoHaveTheEpisodeFindItsWords() async throws {
        try await fixture.perform(.queue(rank: nil), on: fixture.subscribe(published(1))[0])
        try await fetchDue()
        let guest = try await fixture.guest()
        #expect(try await fixture.search("hawk", as: guest).isEmpty)
        try await fixture.subscribe(published(1), as: guest)
        #expect(try await fixture.search("hawk", as: guest).titles == ["Episode 1"])
        #expect(try await fixture.search("hawk", filter: .heard, as: guest).isEmpty)
    }

    @Test func aRebuiltIndexFindsTheSameAndARemovedUserLeavesNoWord() async throws {
        let guest = try await fixture.guest()
        try await fixture.perform(.queue(rank: nil), on: fixture.subscribe(published(1), as: guest)[0], as: guest)
        try await fetchDue()
        try await fixture.library.database.write { try TextIndex.speech.reset(in: $0) }
        try await fixture.library.searchIndex.catchUpOnSpeech()
        #expect(try await fixture.search("hawk", as: guest).titles == ["Episode 1"])

        try await fixture.library.users.remove(guest)
        fixture.advance(by: 86_400)
        try await fixture.tidy()
        #expect(try await fixture.count("transcript_text") == 0)
        #expect(try await fixture.count("speech_word") == 0)
    }

    @Test func itsWebVTTReadsBackTheSame() async throws {
        let episodes = try await fixture.subscribe(published(1, 2))
        let transcripts = fixture.library.transcripts(for: .owner)
        fixture.web.serve("https://cdn.example/1.vtt", .text(try await transcripts.webVTT(of: episodes[0].id)))
        let copy = try await transcripts.cues(of: episodes[1].id)
        #expect(try await copy == transcripts.cues(of: episodes[0].id))
        #expect(copy.last?.text == "Moth or bird? R&D <never> says.")
    }

    @Test func subtitlesBesideAnAudiobookAreInTheWholeBooksTime() async throws {
        let shelf = try TemporaryFolder()
        for name in ["1", "2"] { try shelf.write(wave(seconds: 10), to: "Tide/\(name).wav") }
        try shelf.write("1\r\n00:00:03,000 --> 00:00:05,000\r\nThe flood comes.\r\n".utf8, to: "Tide/2.en.srt")
        #expect(try await fixture.library.folders.add(shelf.path, shared: false, as: .owner).skipped.isEmpty)
        try await fixture.library.audiobookProber.catchUp()
        let hit = try #require(await fixture.search("flood").first)
        #expect((hit.match?.startSeconds, hit.transcriptOrigin) == (13, .file))
        #expect(
            try await fixture.library.transcripts(for: .owner).webVTT(of: hit.id, part: 1).contains("00:00:03.000 -->"))

        try shelf.write("1\n00:00:04,000 --> 00:00:05,000\nThe ebb goes.\n".utf8, to: "Tide/2.en.srt")
        _ = try await fixture.library.folders.rescan()
        try await fixture.library.audiobookProber.catchUp()
        #expect(try await fixture.search("flood").isEmpty)
        #expect(try await fixture.search("ebb").first?.match?.startSeconds == 14)
    }
}
