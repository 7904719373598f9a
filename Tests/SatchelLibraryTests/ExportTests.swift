import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct ExportTests {
    let old: Fixture
    let new: Fixture
    let file: String

    init() async throws {
        (old, new) = (try Fixture(), try Fixture())
        let episodes = try await old.subscribe(feed(episode(1), episode(2), episode(3)))
        let book = try await old.library.importer(for: .owner).add(upload: epub()).entries[0].item
        let picture = try await old.library.pictures(of: .owner).add(image())
        try await old.perform(.position(seconds: 12.5), .queue(rank: nil), .tag(.favorite), on: episodes[0])
        try await old.perform(.remove, on: episodes[1])
        try await old.perform(.played(true), on: episodes[2])
        try await old.perform(.rules(DownloadRules(fetchNewest: 2)), on: old.shows()[0])
        try await old.perform(
            .location(BookLocation(section: 1)),
            .edit(BookEdits(title: "Mine", creators: nil, language: nil, cover: picture)),
            .note(id: UUID().uuidString.lowercased(), NoteContent(text: "lanterns", picture: picture)), on: book)
        try await old.perform(.tag(.favorite), on: old.checkIn("Clinic", at: "1,2", private: true))
        try await old.checkIn("Bar")
        var data = Data()
        try await old.library.exporter(for: .owner).json { data += $0 }
        file = try new.folder.write(data, to: "export.json")
    }

    func state(of fixture: Fixture) async throws -> [String] {
        let items = try await fixture.items.all(ItemQuery()).map {
            "\($0.title) \($0.tags) \($0.isPlayed) \([$0.positionSeconds, $0.queueRank]) \([$0.rules]) \([$0.location]) \([$0.place])"
        }
        return try await items.sorted()
            + fixture.library.notes(of: .owner).all().flatMap(\.notes).map { "\($0.content)" }
            + fixture.library.pictures(of: .owner).ids()
    }

    @Test func comesBackWholeEvenWhereTheFeedHasDroppedAnEpisode() async throws {
        new.web.serve(feedURL, feed(episode(2), episode(3)))
        #expect(try await new.add(file).failures.map(\.description) == [])
        #expect(try await state(of: new) == state(of: old))
        #expect(try await new.subscribe(feed(episode(2), episode(3)), as: new.guest()).count == 2)

        let book = try await new.library.importer(for: .owner).add(upload: epub()).entries[0].item
        #expect(book.title == "Mine" && book.file != nil)
        #expect(try await new.library.bookIndexer.backlog() == 1)
    }

    @Test func againItAddsNothingAndReplacesNothingNewer() async throws {
        #expect(try await new.add(file).failures.description.contains("add this file again"))
        new.web.serve(feedURL, feed(episode(1), episode(2), episode(3)))
        try await new.add(file)
        #expect(try await state(of: new) == state(of: old))
        for fixture in [old, new] {
            fixture.advance(by: 100)
            try await fixture.perform(.position(seconds: 99), on: fixture.episodes()[0])
            let before = try await state(of: fixture)
            #expect(try await !fixture.add(file).entries.contains(where: \.isNew))
            #expect(try await state(of: fixture) == before)
        }
    }

    @Test func itCannotNameAFileOnThisComputer() async throws {
        let text = try String(contentsOfFile: file, encoding: .utf8)
            .replacing(#""kind":"book""#, with: #""kind":"book","mediaURL":"file:///srv/other.pdf""#)
        try await new.add(new.folder.write(text.utf8, to: "export.json"))
        #expect(try await new.items.all(ItemQuery(kind: .book)).map(\.mediaURL) == [nil])
    }

    @Test func whatWasRemovedWaitsWithItsHistoryUntilItIsAddedAgain() async throws {
        let before = try await state(of: old)
        let removed = try await old.shows() + old.items.all(ItemQuery(kind: .book))
        for item in removed { try await old.perform(.remove, on: item) }
        let export = try await new.folder.write(old.export().utf8, to: "later.json")
        for _ in 1...2 { #expect(try await new.add(export).failures.map(\.description) == []) }
        #expect(try await new.items.kinds() == [.place])
        #expect(new.web.requests().isEmpty)

        try await new.tidy()
        try await new.subscribe(feed(episode(1), episode(2), episode(3)))
        _ = try await new.library.importer(for: .owner).add(upload: epub())
        #expect(try await state(of: new) == before)
        #expect(try await new.shows().map(\.show?.episodeCount) == [3])
        try await new.add(export)
        #expect(try await new.shows().count == 1)
    }

    @Test func aRemovedChannelKeepsWhatWasWatched() async throws {
        let video = try await old.subscribe(channelFeed(1, 3), at: channelFeedURL)[0]
        try await old.perform(.played(true), on: video)
        try await old.library.changes(of: .owner).perform([.remove], on: [video.parent ?? ""])
        try await new.add(new.folder.write(old.export().utf8, to: "later.json"))
        #expect(try await new.subscribe(channelFeed(1, 3), at: channelFeedURL).map(\.isPlayed) == [true, false])
    }

    @Test func anExportWithNothingButHistoryIsNoFailure() async throws {
        let lone = try Fixture()
        try await lone.perform(.position(seconds: 77), on: lone.subscribe(feed(episode(1)))[0])
        try await lone.perform(.remove, on: lone.shows()[0])
        let copy = try await lone.copiedByExport(serving: feed(episode(1)))
        #expect(try await copy.subscribe(feed(episode(1)))[0].positionSeconds == 77)
    }

    @Test func oneOddChangeIsReportedAndStopsNoOther() async throws {
        new.web.serve(feedURL, feed(episode(1), episode(2), episode(3)))
        let odd = #"{"id": "\#(UUID())", "at": "1552-01-01T00:00:00Z", "type": "played", "item": "a"},"#
        let text = try await old.export().replacing(#""changes":["#, with: #""changes":["# + odd)
        let failures = try await new.add(new.folder.write(text.utf8, to: "odd.json")).failures
        #expect(failures.map(\.description) == ["1 change: at is not a time such as 2026-01-31T08:15:00Z (skipped)"])
        #expect(try await state(of: new) == state(of: old))
    }

    @Test func aChangeFromAnAbsurdClockComesBack() async throws {
        let change = try await Change(at: .distantPast, item: old.episodes()[0].id, action: .tag(Tag(key: "odd")))
        #expect(try await old.library.changes(of: .owner).apply([change]) == [.applied])
        new.web.serve(feedURL, feed(episode(1), episode(2), episode(3)))
        try await new.add(new.folder.write(old.export().utf8, to: "odd.json"))
        #expect(try await state(of: new) == state(of: old))
    }

    @Test func theOPMLOfAShowWithManyTagsComesBackWithThemAll() async throws {
        let show = try await old.shows()[0]
        try await old.library.changes(of: .owner).perform((0..<300).map { .tag(Tag(key: "t\($0)")) }, on: [show.id])
        new.web.serve(feedURL, feed(episode(1)))
        try await new.add(new.folder.write(old.library.exporter(for: .owner).opml().utf8, to: "shows.opml"))
        #expect(try await new.shows().map(\.tags) == old.shows().map(\.tags))
    }

    @Test func itBringsBackNothingThatWasRemovedSince() async throws {
        old.advance(by: 100)
        let removed = try await old.shows() + old.items.all(ItemQuery(kind: .book))
        for item in removed { try await old.perform(.remove, on: item) }
        try await old.add(file)
        #expect(try await old.items.kinds() == [.place])
    }
}
