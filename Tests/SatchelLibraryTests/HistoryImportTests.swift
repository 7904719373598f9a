import Foundation
import SQLite
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct HistoryImportTests {
    static let expected = ["Episode 1 played", "Episode 2 played Favorite", "Episode 3 754"]
    static let played = "played='1' userUpdatedDate='2024-04-01T10:00:00Z'"

    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
        fixture.web.serve(feedURL, Fixture.nightGarden)
    }

    func playlists() async throws -> [String: [String]] {
        var titles: [String: [String]] = [:]
        for playlist in try await fixture.library.database.read({ try PlaylistStore(db: $0, userID: 1).all() }) {
            var query = ItemQuery()
            query.playlist = playlist.id
            titles[playlist.name] = try await fixture.items.all(query).titles
        }
        return titles
    }

    @Test func overcastArrivesDatedAndOnlyOnce() async throws {
        #expect(
            try await fixture.add(Fixture.overcast).lines == [
                "added 1 show", "added 2 played marks", "added 1 position", "added 1 star",
                "added 2 episodes for the Inbox",
                "added 1 playlist", "added 2 playlist entries", "Left Behind: you do not follow it in Overcast",
            ])
        #expect(try await fixture.episodeStates() == Self.expected)
        #expect(try await playlists() == ["Commute": ["Episode 5", "Episode 4"]])
        #expect(try await fixture.count("change WHERE field = 'position' AND at = 1711965600000000") == 1)

        let changeCount = try await fixture.count("change")
        fixture.advance(by: 100)
        let again = try await fixture.add(Fixture.overcast)
        #expect(
            again.summary.lines.map(\.description) == [
                "1 item was already in the library", "9 marks were here already",
            ])
        #expect(try await fixture.count("change") == changeCount)
    }

    @Test func whatWasDoneHereIsNeverReplaced() async throws {
        let episodes = try await fixture.subscribe(Fixture.nightGarden)
        try await fixture.perform(.position(seconds: 900), on: episodes[2])
        try await fixture.perform(.untag(.favorite), .played(false), on: episodes[3])
        try await fixture.perform(.position(seconds: 5), on: episodes[4])
        try await fixture.perform(.unqueue, on: episodes[0])
        let show = try await fixture.shows()[0]
        try await fixture.send("preferences", #""item": "\#(show.id)", "speed": 2"#)

        let report = try await fixture.add(fixture.database("antennapod"))
        #expect(report.lines.contains("5 marks were left out, because what is here is newer"))
        #expect(try await fixture.episodeStates() == ["Episode 1 5", "Episode 3 900"])
        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).titles == ["Episode 4"])
        let preferences = try await fixture.reread(show).preferences
        #expect((preferences?.speed, preferences?.skipIntroSeconds) == (2, 30))
    }

    @Test func whatWasRemovedHereDoesNotComeBack() async throws {
        try await fixture.add(Fixture.overcast)
        let playlist = try await fixture.library.database.read { try PlaylistStore(db: $0, userID: 1).all()[0].id }
        try await fixture.send("deletePlaylist", #""playlist": "\#(playlist.rawValue)""#)
        try await fixture.perform(.remove, on: fixture.shows()[0])
        fixture.advance(by: 86_400)
        try await fixture.library.housekeeping.sweep(grace: .zero)
        #expect(
            try await fixture.add(Fixture.overcast).lines.contains(
                "Night Garden: you have removed this show here since"))
        #expect(try await fixture.shows().isEmpty)
        #expect(try await playlists().isEmpty)
    }

    @Test func historyWaitsForItsFeedEvenThroughAnExport() async throws {
        fixture.web.serve(feedURL, .text("", status: 500))
        let report = try await fixture.add(Fixture.overcast)
        #expect(
            report.waiting.map(\.description) == [
                "Night Garden: the history of 5 episodes waits until its feed can be read"
            ])
        #expect(try await fixture.copiedByExport(serving: Fixture.nightGarden).episodeStates() == Self.expected)

        fixture.web.serve(feedURL, .redirect(301, to: "https://new.example/feed"))
        fixture.web.serve("https://new.example/feed", Fixture.nightGarden)
        try await fixture.refresh(force: true)
        #expect(try await fixture.episodeStates() == Self.expected)
        #expect(try await playlists() == ["Commute": ["Episode 5", "Episode 4"]])
        #expect(try await fixture.count("waiting_history") == 0)
    }

    @Test func theHistoryOfALeftShowComesWhenItIsFollowedAndToNobodyElse() async throws {
        try await fixture.add(fixture.database("antennapod", "UPDATE Feeds SET state = 2"))
        #expect(fixture.web.requests().isEmpty)
        let guest = try await fixture.guest()
        try await fixture.add(feedURL, as: guest)
        #expect(try await fixture.episodeStates(of: guest).isEmpty)
        try await fixture.add(feedURL)
        #expect(try await fixture.episodeStates() == Self.expected)
    }

    @Test func anEpisodeThatHasLeftItsFeedIsCountedOrKeptForItsUser() async throws {
        let guest = try await fixture.guest()
        try await fixture.add(feedURL, as: guest)
        let file = try fixture.overcastFile([
            "title='Gone' enclosureUrl='https://cdn.example/gone.mp3' \(Self.played)",
            "title='Dear' enclosureUrl='https://cdn.example/dear.mp3' userRecommendedDate='2024-04-01' \(Self.played)",
        ])
        for _ in 1...2 {
            #expect(
                try await fixture.add(file).lines.contains("Night Garden: 1 played episode is no longer in its feed"))
        }
        #expect(try await fixture.episodeStates() == ["Dear played Favorite"])
        #expect(try await fixture.library.items(of: guest).all(ItemQuery(kind: .episode)).count == 5)
    }

    @Test(arguments: [
        ("title='Renamed' enclosureUrl='http://cdn.example/2.mp3'", true),
        ("title='Renamed' enclosureUrl='https://cdn.example/2.mp3?token=old'", true),
        ("title='EPISODE 2!' enclosureUrl='https://tracker.example/x/cdn.example/2.mp3'", true),
        ("title='Episode 2' enclosureUrl='https://old.example/b.mp3' pubDate='2024-03-02T05:00:00-08:00'", true),
        ("title='Episode 2' enclosureUrl='https://old.example/b.mp3' pubDate='2019-03-02T10:00:00Z'", false),
        ("title='2: Moths' enclosureUrl='https://tracker.example/go.mp3/cdn.example/2.mp3'", true),
        ("title='Episode 2' enclosureUrl='https://old.example/b.mp3' pubDate='2024-03-04T10:00:00Z'", true),
        ("title='Other' enclosureUrl='https://old.example/2.mp3'", false),
    ])
    func anEpisodeIsKnownAgainButNeverGuessed(attributes: String, isFound: Bool) async throws {
        try await fixture.add(fixture.overcastFile([attributes + " " + Self.played]))
        #expect(try await fixture.episodeStates() == (isFound ? ["Episode 2 played"] : []))
    }

    @Test func whatWasBegunAndDeletedKeepsItsPositionOffContinue() async throws {
        let attributes =
            "enclosureUrl='https://cdn.example/2.mp3' progress='444' userDeleted='1' userUpdatedDate='2024-04-01'"
        try await fixture.add(fixture.overcastFile([attributes]))
        #expect(try await fixture.episodeStates() == ["Episode 2 444"])
        var begun = ItemQuery(shelf: .started)
        begun.isInProgress = true
        #expect(try await fixture.items.all(begun).isEmpty)
    }

    @Test func overcastsSmartPlaylistsBecomeRules() async throws {
        let lists = """
            <outline type="podcast-playlist" title="Mix" smart="1" sorting="reverse-chronological" includePodcastIds="1,9" includeEpisodeIds="7,404"/>
            <outline type="podcast-playlist" title="Lost" smart="1" includePodcastIds="9"/>
            """
        let file = try fixture.overcastFile(
            ["overcastId='7' enclosureUrl='https://cdn.example/2.mp3' \(Self.played)"], playlists: lists)
        #expect(try await fixture.add(file).lines.contains("Lost: none of this playlist's shows is followed"))
        #expect(
            try await playlists() == [
                "Mix": ["Episode 2"], "Mix (all unplayed)": ["Episode 5", "Episode 4", "Episode 3", "Episode 1"],
            ])
    }

    @Test func antennaPodBringsSettingsAndPasswordsAndItsFileIsNotTouched() async throws {
        fixture.web.serve(feedURL) {
            $0.headers["Authorization"] == "Basic YTpi" ? Fixture.nightGarden : .text("", status: 401)
        }
        let changes = """
            UPDATE Feeds SET username = 'a', password = 'b', feed_playback_speed = 1.600000023841858 WHERE id = 1;
            INSERT INTO Feeds (title, download_url) VALUES ('Tapes', 'antennapod_local:content://x');
            ALTER TABLE Feeds DROP COLUMN feed_skip_ending; PRAGMA journal_mode = WAL;
            """
        let file = try fixture.database("antennapod", changes)
        let before = (try contents(ofFile: file), File.names(in: fixture.folder.path).sorted())
        #expect(try await fixture.add(file).lines.contains("Tapes: it is a folder on the phone, and has no feed"))
        #expect(try await fixture.episodeStates() == Self.expected)
        let show = try await fixture.shows()[0]
        #expect((show.tags.map(\.name), show.preferences?.speed) == (["Science"], 1.6))
        #expect(try await fixture.items.all(ItemQuery(shelf: .queue)).titles == ["Episode 5", "Episode 4"])
        #expect((try contents(ofFile: file), File.names(in: fixture.folder.path).sorted()) == before)
    }

    @Test func audiobookshelfAsksWhoseHistoryWaitsForItsFolderAndLeavesNoSecret() async throws {
        let changes = """
            INSERT INTO users (id, username, pash, bookmarks) VALUES ('2', 'kim', 'top-secret', '[]');
            UPDATE users SET token = 'top-secret', bookmarks = '[
                {"libraryItemId": "00000000-0000-4000-8000-000000000012", "title": "Storm", "time": 2, "createdAt": 1712000000000},
                {"libraryItemId": "00000000-0000-4000-8000-000000000011", "title": "Moths", "time": 75}]' WHERE username = 'root';
            """
        let backup = try Source(argument: fixture.audiobookshelfBackup(changes))
        var importer = try await fixture.library.importer(for: .owner)
        #expect(try await importer.add([backup]).lines.first?.hasSuffix("its users are kim, root") == true)
        #expect(try await fixture.shows().isEmpty)

        importer.account = "Root"
        #expect(
            try await importer.add([backup]).lines.contains("The Tide: its history waits until its folder is added"))
        #expect(try await fixture.episodeStates() == ["Episode 1 played", "Episode 2 played", "Episode 3 754"])
        let shelf = try TemporaryFolder()
        try shelf.write(wave(seconds: 9), to: "Ann Reed/Harbour Tales/Book 2 - The Tide/Disc 1/a.wav")
        try shelf.write(wave(seconds: 8), to: "Other Reader/The Tide/a.wav")
        try await fixture.add(shelf.path)
        _ = try await importer.add([backup])

        let books = try await fixture.items.all(ItemQuery(kind: .audiobook)).filter { $0.positionSeconds != nil }
        #expect(books.map(\.durationSeconds) == [9])
        #expect(books.map(\.positionSeconds) == [7])
        let notes = try await fixture.library.notes(of: .owner).all().flatMap(\.notes).compactMap(\.content.text)
        #expect(notes.sorted() == ["0:01:15 Moths", "Storm"])
        let home = fixture.library.folder.root
        for name in try FileManager.default.subpathsOfDirectory(atPath: home) where !File.isFolder(home + "/" + name) {
            #expect(try Data(contents(ofFile: home + "/" + name)).range(of: Data("top-secret".utf8)) == nil, "\(name)")
        }
    }

    @Test func anyOrderOfExportsGivesTheSameState() async throws {
        var random = SeededRandom(seed: 20)
        let files = try (1...4).map { day in
            try fixture.overcastFile(
                (1...5).map { number in
                    "enclosureUrl='https://cdn.example/\(number).mp3' progress='\(random.number(1...3))' "
                        + "userUpdatedDate='2024-04-0\(random.number(1...9))T0\(day):00:00Z'"
                })
        }
        var states: Set<[String]> = []
        for _ in 1...6 {
            let other = try Fixture()
            other.web.serve(feedURL, Fixture.nightGarden)
            for file in files.shuffled(using: &random) { try await other.add(file) }
            states.insert(try await other.episodeStates())
        }
        #expect(states.count == 1)
    }
}
