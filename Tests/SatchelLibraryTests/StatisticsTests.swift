import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct StatisticsTests {
    static let reply = feed(episode(1), episode(2))

    let fixture: Fixture
    let episodes: [LibraryItem]

    init() async throws {
        fixture = try Fixture()
        episodes = try await fixture.subscribe(Self.reply)
    }

    func send(_ type: String, _ index: Int, _ fields: String, secondsAgo: Double = 0, id: UUID = UUID()) async throws {
        try await fixture.send(type, #""item": "\#(episodes[index].id)", \#(fields)"#, id: id, secondsAgo: secondsAgo)
    }

    func statistics(of fixture: Fixture, for user: User = .owner) async throws -> Statistics {
        try await fixture.library.history(of: user).statistics(dayCount: 7, in: .gmt)
    }

    @Test func reportsAddUpOnceEachInAnyOrderAndSurviveAnExport() async throws {
        let id = UUID()
        for _ in 0..<2 { try await send("listened", 0, #""seconds": 300, "spentSeconds": 200"#, id: id) }
        try await send("listened", 0, #""seconds": 60"#, secondsAgo: 2 * 86_400)
        try await send("listened", 0, #""seconds": 999"#, secondsAgo: 8 * 86_400)
        for fixture in [fixture, try await fixture.copiedByExport(serving: Self.reply)] {
            let statistics = try await statistics(of: fixture)
            #expect(statistics.days.map(\.seconds) == [0, 0, 0, 0, 60, 0, 200])
            #expect(statistics.heardSeconds == 360)
            #expect(statistics.savedSeconds == 100)
            #expect(statistics.shows.map(\.title) == ["Night Garden"])
        }
        #expect(try await statistics(of: fixture, for: fixture.guest()).history.isEmpty)
    }

    @Test func positionsCountOnlyForAnItemWithNoReport() async throws {
        for index in [0, 1] {
            try await send("position", index, #""seconds": 10"#, secondsAgo: 60)
            try await send("position", index, #""seconds": 50"#)
        }
        try await send("listened", 0, #""seconds": 45"#)
        #expect(try await statistics(of: fixture).history.map(\.heardSeconds) == [45, 40])
    }
}
