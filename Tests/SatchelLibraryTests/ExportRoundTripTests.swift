import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// What a user has made comes out of an export as it went in. `ExportTests` has the cases in which something is amiss.
struct ExportRoundTripTests {
    private static let show = feed(episode(1), episode(2), episode(3))

    let original: Fixture

    init() throws {
        original = try Fixture()
    }

    /// A fresh library that has read the export, and the same once it has read its own export in turn.
    private func copies() async throws -> [Fixture] {
        var libraries = [original]
        for index in 0..<2 {
            let copy = try Fixture()
            copy.advance(by: libraries[index].now.timeIntervalSince(copy.now) + 1)
            copy.web.serve(feedURL, Self.show)
            copy.web.serveOpenverse()
            let path = try await copy.folder.write(libraries[index].exportedText().utf8, to: "export.json")
            #expect(try await copy.add(path).failures.map(\.description) == [])
            libraries.append(copy)
        }
        return Array(libraries.dropFirst())
    }

    private func change(_ type: String, _ fields: String, id: UUID = UUID()) async throws {
        let receipt = try await original.send(type, fields, id: id)
        try #require(receipt.status == .applied, "\(type): \(String(describing: receipt.error))")
    }

    private func upload(_ bytes: [UInt8], named name: String, to fixture: Fixture) async throws -> LibraryItem {
        try #require(await fixture.library.importer(for: .owner).add(upload: bytes, name: name).entries.first?.item)
    }

    private func notes(in fixture: Fixture) async throws -> [String] {
        let groups = try await fixture.library.notes(of: .owner).all()
        return groups.flatMap { group in group.notes.map { "\(group.item.title): \($0.content)" } }.sorted()
    }

    @Test func aPlaylistByHandKeepsItsNameAndItsOrder() async throws {
        let episodes = try await original.subscribe(Self.show)
        let id = UUID()
        let playlist = #""playlist": "\#(id)""#
        try await change("playlist", #""name": "Walk""#, id: id)
        try await change("playlist", #"\#(playlist), "name": "Commute""#)
        for (episode, rank) in zip(episodes, [2, 3, 1]) {
            try await change("addToPlaylist", #"\#(playlist), "item": "\#(episode.id)", "rank": \#(rank)"#)
        }
        try await change("removeFromPlaylist", #"\#(playlist), "item": "\#(episodes[1].id)""#)

        for copy in try await copies() {
            #expect(try await copy.library.playlists(of: .owner).all().map(\.name) == ["Commute"])
            let listed = try await copy.items.all(ItemQuery(playlist: ListID(id)))
            #expect(listed.titles == [episodes[2].title, episodes[0].title])
        }
    }

    @Test func theDefaultPreferencesAndAShowsOwnStayApart() async throws {
        let show = try #require(await original.subscribe(Self.show)[0].parent)
        try await change("defaults", #""speed": 1.5, "skipBackSeconds": 5, "newEpisodes": "queue""#)
        try await change("defaults", #""boostVoice": true, "skipBackSeconds": null"#)
        try await change("preferences", #""item": "\#(show)", "speed": 2, "order": "oldest", "skipIntroSeconds": 30"#)
        func preferences(in fixture: Fixture) async throws -> [Preferences?] {
            let defaults = try await fixture.library.database.read {
                try PreferenceStore(db: $0, userID: User.owner.id).effective(for: nil)
            }
            return try await [defaults] + fixture.shows().map(\.preferences)
        }

        let expected = try await preferences(in: original)
        #expect(expected.map { $0?.speed } == [1.5, 2])
        for copy in try await copies() { #expect(try await preferences(in: copy) == expected) }
    }

    @Test func bookmarksAndHighlightsKeepTheirPlaces() async throws {
        let episode = try await original.subscribe(Self.show)[0]
        let book = try await upload(epub(), named: "a.epub", to: original)
        try await change("note", #""item": "\#(episode.id)", "seconds": 61.5"#)
        try await change("note", #""item": "\#(episode.id)", "seconds": 90, "quote": "A hawk", "text": "Which?""#)
        try await change("note", #""item": "\#(book.id)", "section": 1"#)
        try await change("note", #""item": "\#(book.id)", "section": 0, "offset": 4, "quote": "a", "color": "blue""#)

        let expected = try await notes(in: original)
        #expect(expected.count == 4)
        for copy in try await copies() { #expect(try await notes(in: copy) == expected) }
    }

    @Test func whatWasPutAwayOrDismissedStaysSo() async throws {
        let episodes = try await original.subscribe(Self.show)
        try await original.perform(.position(seconds: 30), on: episodes[0])
        try await change("putAway", #""item": "\#(episodes[0].id)""#)
        try await change("undismiss", #""item": "\#(episodes[1].id)""#)
        try await change("dismiss", #""item": "\#(episodes[2].id)""#)

        let expected = try await original.episodes().map(\.state)
        #expect(expected.map(\.isPutAway) == [true, false, false])
        for copy in try await copies() { #expect(try await copy.episodes().map(\.state) == expected) }
    }

    @Test(arguments: ["a.epub", "a.wav"])
    func aRatingAndASeriesOutliveTheFileAndCanStillBeTakenBack(name: String) async throws {
        let file = name == "a.epub" ? epub() : wave(seconds: 2, tags: ["IPRD": "Moths"])
        let book = try await upload(file, named: name, to: original)
        try await change("rate", #""item": "\#(book.id)", "rating": 7.5"#)
        let edits = #""title": "Mine", "series": "Lamps", "seriesIndex": 2.5, "narrators": ["Ben"]"#
        try await change("edit", #""item": "\#(book.id)", \#(edits)"#)
        func expectEdits(on book: BookDetails?) {
            #expect(book?.rating == 7.5)
            #expect(book?.series == "Lamps")
            #expect(book?.seriesIndex == 2.5)
            #expect(book?.narrators == ["Ben"])
        }

        for copy in try await copies() {
            let waiting = try #require(await copy.items.all(ItemQuery()).first)
            expectEdits(on: waiting.book)
            let whole = try await upload(file, named: name, to: copy)
            #expect(whole.id == waiting.id)
            expectEdits(on: whole.book)

            try await copy.perform(.rate(nil), .edit(BookEdits()), on: whole)
            let plain = try await copy.reread(whole)
            #expect(plain.title == book.title)
            #expect(plain.book?.rating == nil)
            #expect(plain.book?.series == nil)
        }
    }

    @Test func anAudiobookKeepsItsPositionItsBookmarkAndTheTimeItWasHeard() async throws {
        let book = try await upload(wave(seconds: 20, tags: ["IPRD": "Moths"]), named: "a.wav", to: original)
        try await change("position", #""item": "\#(book.id)", "seconds": 12"#)
        try await change("listened", #""item": "\#(book.id)", "seconds": 12, "spentSeconds": 8"#)
        try await change("note", #""item": "\#(book.id)", "seconds": 5"#)

        for copy in try await copies() {
            #expect(try await copy.items.all(ItemQuery(kind: .audiobook)).map(\.positionSeconds) == [12])
            #expect(try await notes(in: copy) == notes(in: original))
            #expect(try await copy.library.history(of: .owner).statistics(dayCount: 2, in: .gmt).heardSeconds == 12)
        }
    }

    @Test func aPhotoFromOpenverseKeepsItsCreditAndItsTags() async throws {
        original.web.serveOpenverse()
        let photo = try #require(await original.add("https://openverse.org/image/\(imageID(1))").entries.first?.item)
        try await original.perform(.tag(.favorite), on: photo)

        for copy in try await copies() {
            let photos = try await copy.items.all(ItemQuery(kind: .photo))
            #expect(photos.map(\.metadata) == [photo.metadata])
            #expect(photos.map(\.tags) == [[.favorite]])
        }
    }
}
