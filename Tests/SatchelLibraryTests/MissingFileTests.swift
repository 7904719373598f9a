import TestSupport
import Testing

@testable import SatchelLibrary

/// Five downloads of 0.4 MB, of which someone has taken the newest two off the disk.
struct MissingFileTests {
    let fixture: Fixture
    let takenPaths: [String]

    init() async throws {
        fixture = try Fixture()
        let episodes = try await fixture.subscribe(feed((1...5).map { episode($0) }.joined()))
        let sound = audio(count: 1000) + Array(repeating: 0, count: 399_000)
        for (number, episode) in zip(1..., episodes.reversed()) {
            fixture.web.serve("https://cdn.example/\(number).mp3", Reply(sound))
            fixture.advance(by: 1)
            _ = try await fixture.download(episode)
        }
        takenPaths = try await fixture.episodes().prefix(2).compactMap(\.file)
        for path in takenPaths { try File.move(path, to: path + ".away") }
    }

    func downloaded() async throws -> [String] { try await fixture.items.all(ItemQuery(filter: .downloaded)).titles }

    @Test func theyDoNotCountAgainstTheStorageLimit() async throws {
        try await fixture.library.settings.update([.storageLimitMB: "1"])
        try await StorageRules(library: fixture.library).apply()
        #expect(try await downloaded() == ["Episode 3", "Episode 2"])
        #expect(try await fixture.library.housekeeping.storedBytes() == 800_000)
    }

    @Test func theyAreNotListedUntilTheyAreBack() async throws {
        #expect(try await downloaded() == ["Episode 3", "Episode 2", "Episode 1"])
        for path in takenPaths { try File.move(path + ".away", to: path) }
        try await fixture.tidy()
        #expect(try await downloaded().count == 5)
    }
}
