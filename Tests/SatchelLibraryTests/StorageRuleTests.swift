import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct StorageRuleTests {
    let fixture: Fixture
    let show: LibraryItem
    /// Episodes 4 to 1, of 0.4 MB each.
    let episodes: [LibraryItem]

    init() async throws {
        fixture = try Fixture()
        episodes = try await fixture.subscribe(feed(episode(1), episode(2), episode(3), episode(4)))
        show = try await fixture.shows()[0]
        for number in 1...4 {
            fixture.web.serve(
                "https://cdn.example/\(number).mp3", .file(audio(count: 10) + .init(repeating: 0, count: 400_000)))
        }
    }

    func download(_ episodes: some Sequence<LibraryItem>) async throws {
        for episode in episodes {
            #expect(try await fixture.download(episode).error == "")
            fixture.advance(by: 1)
        }
    }

    func applyRules() async throws -> (queued: [String], stored: [String]) {
        try await StorageRules(library: fixture.library).apply()
        return (
            try await fixture.library.downloads(of: .owner).queued().titles.sorted(),
            try await fixture.items.all(ItemQuery(filter: .downloaded)).titles.sorted()
        )
    }

    @Test func fetchesTheNewestUnplayedEpisodesOnce() async throws {
        try await fixture.perform(.played(true), on: episodes[1])
        try await fixture.perform(.rules(DownloadRules(fetchNewest: 3)), on: show)
        #expect(try await applyRules().queued == ["Episode 2", "Episode 4"])
        try await fixture.library.downloads(of: .owner).discard(episodes[0].id)
        try await fixture.refresh(feed(episode(4), episode(5)))
        #expect(try await applyRules().queued == ["Episode 2", "Episode 5"])
    }

    @Test func deletesAPlayedFileOnceItIsTooLateToUndo() async throws {
        try await download(episodes.prefix(3))
        try await fixture.perform(.rules(DownloadRules(deleteAfterPlaying: true)), on: show)
        try await fixture.perform(.played(true), on: episodes[0])
        try await fixture.perform(.played(true), .tag(.favorite), on: episodes[1])
        #expect(try await applyRules().stored.count == 3)
        fixture.advance(by: 16)
        #expect(try await applyRules().stored == ["Episode 2", "Episode 3"])

        // Downloading it again is a wish to keep it.
        try await download(episodes.prefix(1))
        #expect(try await applyRules().stored.count == 3)
    }

    @Test func keepsAPlayedFileThatSomeoneElseIsListeningTo() async throws {
        let guest = try await fixture.guest()
        try await fixture.add(feedURL, as: guest)
        try await download(episodes.prefix(1))
        try await fixture.perform(.position(seconds: 9), on: episodes[0], as: guest)
        try await fixture.perform(.rules(DownloadRules(deleteAfterPlaying: true)), on: show)
        try await fixture.perform(.played(true), on: episodes[0])
        fixture.advance(by: 16)
        #expect(try await applyRules().stored == ["Episode 4"])
    }

    @Test func theLimitTakesPlayedFilesFirstAndNeverAFavorite() async throws {
        try await download(episodes.reversed())
        try await fixture.perform(.played(true), .tag(.favorite), on: episodes[3])
        try await fixture.perform(.played(true), on: episodes[1])
        try await fixture.library.settings.update([.storageLimitMB: "1"])
        #expect(try await applyRules().stored == ["Episode 1", "Episode 4"])
    }

    @Test func aFavoriteShowKeepsItsFilesAndStopsTheFetching() async throws {
        try await download(episodes.suffix(3))
        try await fixture.perform(.tag(.favorite), .rules(DownloadRules(fetchNewest: 4)), on: show)
        try await fixture.library.settings.update([.storageLimitMB: "1"])
        #expect(try await applyRules() == ([], ["Episode 1", "Episode 2", "Episode 3"]))
    }
}
