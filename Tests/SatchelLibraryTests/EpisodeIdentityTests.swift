import SatchelBase
import TestSupport
import Testing

@testable import SatchelLibrary

/// These pin the matching rules: a change here can double the episodes in people's libraries.
struct EpisodeIdentityTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test(arguments: [
        episode(2, guid: "g1", url: "https://cdn.example/1.mp3?token=new"), episode(1, guid: "new"),
        episode(1, guid: ""), episode(1, url: "https://x.example/1"), episode(1, day: 9),
        episode(1, title: "New"),
        episode(1, guid: "new", day: 9), episode(1, guid: "new", url: "https://x.example/1"),
        episode(1, guid: "new", title: "New"),
        episode(1, url: "https://x.example/1", day: 9), episode(1, title: "New", url: "https://x.example/1"),
    ])
    func isTheSameEpisode(changed: String) async throws {
        let original = try await fixture.subscribe(feed(episode(1)))[0]
        try await fixture.perform(.tag(.favorite), on: original)
        try await fixture.refresh(feed(changed))
        let after = try await fixture.episodes()
        #expect((after.map(\.id), after.map(\.tags)) == ([original.id], [[.favorite]]))
        #expect(changed.contains("<title>\(after[0].title)<") && changed.contains("\"\(after[0].mediaURL ?? "")\""))
    }

    @Test(arguments: [
        episode(2, guid: "g1"), episode(2, title: "Episode 1"), episode(2, url: "https://cdn.example/1.mp3"),
        episode(2, day: 1),
    ])
    func oneSharedFieldDoesNotMakeItTheSame(other: String) async throws {
        try await fixture.subscribe(feed(episode(1)))
        try await fixture.refresh(feed(other))
        #expect(try await fixture.episodes().count == 2)
    }

    @Test func repeatsWithinAFeedAreStoredOnce() async throws {
        let entries = [
            episode(1), episode(1, title: "Again"), episode(1, url: "https://x.example/1"), episode(2, guid: "g1"),
        ]
        let reply = feed(entries.joined(), episode(3, guid: ""), episode(3, guid: ""))
        #expect(try await fixture.subscribe(reply).titles == ["Episode 3", "Episode 2", "Episode 1"])
    }

    @Test func anEpisodeThatDropsOutIsKeptAndMarked() async throws {
        let first = try await fixture.subscribe(feed(episode(1), episode(2)))[1]
        fixture.web.serve("https://cdn.example/1.mp3", .file(audio()))
        _ = try await fixture.download(first)
        try await fixture.refresh(feed(episode(2)))
        try await fixture.library.housekeeping.sweep()
        #expect(try await fixture.episodes().map(\.episode?.unlisted) == [nil, true])
        #expect(try await fixture.reread(first).file != nil)
        try await fixture.refresh(feed(episode(1), episode(2)))
        #expect(try await fixture.episodes().map(\.episode?.unlisted) == [nil, nil])
    }

    @Test func aRemovedEpisodeDoesNotReturnUnderANewGUID() async throws {
        try await fixture.perform(.remove, on: fixture.subscribe(feed(episode(1)))[0])
        try await fixture.refresh(feed(episode(1, guid: "new")))
        #expect(try await fixture.episodes().isEmpty)
    }

    @Test func idsSurviveAnyRunOfSingleChanges() async throws {
        var random = SeededRandom(seed: 7)
        var versions = (1...8).map { _ in [0, 0, 0, 0] }
        func publish() -> Reply {
            let entries = versions.enumerated().map { number, version in
                episode(
                    number, guid: "g\(number).\(version[0])", title: "t\(number).\(version[1])",
                    url: "https://cdn.example/\(number).\(version[2])", day: number * 100 + version[3])
            }
            return feed(entries.shuffled(using: &random).joined())
        }
        let ids = try await fixture.subscribe(publish()).map(\.id)
        for _ in 1...15 {
            for number in versions.indices { versions[number][random.number(0...3)] += 1 }
            try await fixture.refresh(publish())
            #expect(try await fixture.episodes().map(\.id) == ids)
        }
    }
}
