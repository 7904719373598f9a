import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct ListeningHistoryTests {
    let fixture: Fixture
    let item: LibraryItem
    /// Noon of a day long enough ago to be folded.
    let start: Date

    init() async throws {
        fixture = try Fixture()
        item = try await fixture.subscribe(feed(episode(1)))[0]
        let today = (fixture.library.now().timeIntervalSince1970 / 86_400).rounded(.down)
        start = Date(timeIntervalSince1970: (today - 40.5) * 86_400)
    }

    /// Each save is the seconds since `start`, and the position.
    func changes(_ saves: [(TimeInterval, Double)]) -> [Change] {
        saves.map { Change(id: UUID(), at: start + $0, item: item.id, action: .position(seconds: $1)) }
    }

    @discardableResult
    func send(_ changes: [Change]) async throws -> [Change.Status] {
        try await fixture.library.changes(of: .owner).write { writer in try changes.map(writer.apply) }
    }

    func foldAndListDays() async throws -> [Double] {
        try await fixture.library.listeningHistory.foldOldPositions()
        return try await fixture.library.database.read { try $0.values("SELECT seconds FROM listening ORDER BY day") }
    }

    @Test func playingCountsTowardsItsDayAndSeekingDoesNot() async throws {
        try await send(changes([(0, 0), (10, 10), (20, 30), (30, 900), (40, 880), (86_400, 880), (86_410, 895)]))
        #expect(try await foldAndListDays() == [30, 15])
        #expect(try await fixture.count("change WHERE field = 'position'") == 1)
        #expect(try await fixture.reread(item).positionSeconds == 895)
    }

    @Test func aResentPositionChangesNothingAndIsNotCountedTwice() async throws {
        let saves = changes([(0, 0), (10, 10), (20, 20), (30, 30)])
        try await send(saves)
        #expect(try await foldAndListDays() == [30])
        #expect(try await send(saves) == [.stale, .stale, .stale, .duplicate])
        #expect(try await foldAndListDays() == [30])
        #expect(try await fixture.reread(item).positionSeconds == 30)
    }

    @Test func thePastMonthStaysInTheLog() async throws {
        try await send(changes([(0, 0), (10, 10), (20 * 86_400, 10), (20 * 86_400 + 10, 20)]))
        #expect(try await foldAndListDays() == [10])
        #expect(try await fixture.count("change WHERE field = 'position'") == 3)
        fixture.advance(by: 30 * 86_400)
        #expect(try await foldAndListDays() == [10, 10])
    }

    @Test func anExportCarriesWhatWasHeardBothFoldedAndNot() async throws {
        func heardByDay(in fixture: Fixture) async throws -> [Double] {
            try await fixture.library.history(of: .owner).statistics(dayCount: 60, in: .gmt).history.map(\.heardSeconds)
        }
        let later: TimeInterval = 20 * 86_400
        try await send(changes([(0.25, 0), (10.25, 10), (20.75, 30), (later, 30), (later + 10, 45), (later + 20, 50)]))
        #expect(try await foldAndListDays() == [30])

        let copy = try await fixture.copiedByExport(serving: feed(episode(1)))
        #expect(try await heardByDay(in: copy) == [20, 30])
        for library in [copy, fixture] {
            #expect(try await library.add(fixture.folder.path + "/export.json").failures.isEmpty)
            #expect(try await heardByDay(in: library) == [20, 30])
            library.advance(by: 15 * 86_400)
            try await library.library.listeningHistory.foldOldPositions()
            #expect(try await heardByDay(in: library) == [20, 30])
        }
    }

    @Test func anExportWithAnImpossibleDayIsRefusedByName() async throws {
        try await send(changes([(0, 0), (10, 17)]))
        #expect(try await foldAndListDays() == [17])
        let path = fixture.folder.path + "/export.json"
        let text = try await fixture.exportedText().replacing(#""seconds":17"#, with: #""seconds":1e300"#)
        try Data(text.utf8).write(to: URL(filePath: path))
        let failure = try #require(await fixture.add(path).failures.first)
        #expect("\(failure)".hasSuffix("listening[0].seconds has an invalid value"))
    }

    @Test func aHistoryLongerThanOneBatchLosesNoSecond() async throws {
        try await send(changes((0...4500).map { (Double($0), Double($0)) }))
        #expect(try await foldAndListDays() == [4500])
    }
}
