import Foundation
import SQLite
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// Archives of lists, and files that are damaged, empty or unknown.
struct ForeignFileTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func aTakeoutBringsItsListsAndNothingThatOnlyLooksLikeOne() async throws {
        let channel = "UCaaaaaaaaaaaaaaaaaaaaaA"
        let saved = "Titel,Notiz,URL\nMill,,\"https://www.google.com/maps/search/1.5,2.5\""
        let kmz = try contents(ofFile: Fixture.cases + "/reported/places/kmz-bookmarks.kmz")
        let entries = [
            ZipEntry(
                "Takeout/YouTube/Abos/Abos.csv",
                "Kanal-ID,URL,Titel\n\(channel),http://www.youtube.com/channel/\(channel),Moths".utf8),
            ZipEntry("Takeout/YouTube/Kommentare/k.csv", "ID,Kanal-ID,Text\n1,UCbbbbbbbbbbbbbbbbbbbbbQ,Hi".utf8),
            ZipEntry("Takeout/Gespeichert/Lisbon.csv", saved.utf8),
            ZipEntry("Takeout/Gespeichert/Food.csv", saved.replacing(",,", with: ",Bread,").utf8),
            ZipEntry("Takeout/My Maps/Trip.kmz", kmz), ZipEntry("Takeout/Pay/cards.csv", "Name,Address\nMe,Home".utf8),
            ZipEntry("Takeout/Photos/a.jpg", image()), ZipEntry("Takeout/Photos/song.mp3", audio()),
        ]
        let report = try await fixture.add(fixture.folder.write(archive(of: entries), to: "takeout.zip"))
        #expect(report.entries.map(\.item.title) == ["Moths", "Mill", "Old Mill"])
        #expect(report.entries[1].item.tags.map(\.name) == ["Food", "Lisbon"])
        #expect(
            report.omissions.map(\.description) == [
                "Mill: it is here already, and keeps its own note in place of \"Bread\"",
                "Takeout/Pay: 1 file holds no channels or places (cards.csv)",
                "Takeout/Photos: 2 files hold no channels or places (a.jpg, song.mp3)",
                "Takeout/YouTube: 1 file holds no channels or places (k.csv)",
            ])
    }

    @Test(arguments: [
        ("Dear diary", "plain text"), ("[1, 2]", "JSON from some other program"),
        (#"{"a": 1}"#, "JSON from some other"),
        ("<svg></svg>", "an XML document of <svg>"), ("<html></html>", "a web page"), ("", "an empty file"),
        ("GIF89a", "an image"), ("Rar!\u{1A}", "a RAR file"),
    ])
    func anUnknownFileIsDescribed(text: String, appearance: String) async throws {
        let added = try await fixture.add(fixture.folder.write(text.utf8, to: "file")).lines.joined()
        let importer = try await fixture.library.importer(for: .owner)
        let uploaded = await #expect(throws: (any Error).self) { try await importer.add(upload: Array(text.utf8)) }
        for message in [added, "\(uploaded.map { "\($0)" } ?? "")"] {
            #expect(message.contains("this looks like " + appearance))
            #expect(message.contains("Satchel takes books"))
        }
    }

    @Test(arguments: [
        "<opml><body></body></opml>", "<gpx></gpx>", "<kml></kml>", "name,lat,lon", #"{"subscriptions": []}"#,
        #"{"type":"FeatureCollection","features":[]}"#, "[]",
    ])
    func importingNothingIsAFailure(text: String) async throws {
        let report = try await fixture.add(fixture.folder.write(text.utf8, to: "empty"))
        #expect(report.failures.first?.description.contains("nothing was added") == true)
    }

    @Test func aTarArchiveOrASpreadsheetSaysHowToSaveIt() async throws {
        let tar = [UInt8](repeating: 0, count: 257) + "ustar\nname,lat,lon\nPier,1,2".utf8
        let sheet = archive(of: [ZipEntry("xl/workbook.xml", "<workbook/>".utf8)])
        for (bytes, name, advice) in [
            (tar, "a", "as a ZIP file"), ([0x1F, 0x8B], "a.tgz", "as a ZIP file"), (sheet, "a.xlsx", "as CSV"),
        ] {
            #expect(
                try await fixture.add(fixture.folder.write(bytes, to: name)).lines.map { $0.contains(advice) } == [true]
            )
        }
    }

    @Test func aDamagedDatabaseOrArchiveChangesNothing() async throws {
        fixture.web.serve(feedURL, Fixture.nightGarden)
        let database = try contents(ofFile: fixture.database("antennapod"))
        var zeroed = database
        zeroed.replaceSubrange(12_288..<16_384, with: repeatElement(0, count: 4096))
        var backup = try contents(ofFile: fixture.audiobookshelfBackup())
        let cutBackup = Array(backup.dropLast(30))
        backup[backup.count / 2] ^= 1
        let bomb = archive(of: [ZipEntry("absdatabase.sqlite", database, claimedSize: 3 << 30)])
        let cases = [
            (Array(database.prefix(10_000)), "damaged"), (zeroed, "damaged"), (backup, "damaged"),
            (cutBackup, "cut off"),
            (bomb, "the limit is 2048 MiB"),
        ]
        for (bytes, cause) in cases {
            let lines = try await fixture.add(fixture.folder.write(bytes, to: "export")).lines
            #expect(lines.map { $0.contains(cause) } == [true], "\(lines)")
        }
        #expect(try await fixture.count("item") == 0)
        #expect(File.names(in: fixture.library.folder.incoming).isEmpty)
    }

    @Test func aForeignDatabaseRunsNoViewTakesNoWriteAndHasADeadline() throws {
        let path = try fixture.database("antennapod", "CREATE VIEW Endless AS SELECT 1")
        let endless: SQL = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
        for statement: SQL in ["SELECT * FROM Endless", "DELETE FROM Feeds", endless] {
            #expect(throws: DatabaseError.self) {
                try ForeignDatabase.read(at: path, within: .milliseconds(50)) { try $0.run(statement) }
            }
        }
    }

    @Test func valuesOfAnyTypeOrSizeLeaveALibraryThatCanBeRead() async throws {
        fixture.web.serve(feedURL, Fixture.nightGarden)
        var random = SeededRandom(seed: 3)
        let values = ["NULL", "9e999", "-9e999", "9223372036854775807", "-1", "'text'", "x'00ff'", "''", "0.5"]
        let columns = [
            "Feeds SET feed_playback_speed", "Feeds SET feed_skip_intro", "Feeds SET tags", "Feeds SET title",
            "FeedItems SET pubDate", "FeedItems SET read", "FeedItems SET item_identifier", "FeedItems SET title",
            "FeedMedia SET position", "FeedMedia SET duration", "FeedMedia SET last_played_time",
            "FeedMedia SET download_url",
        ]
        for _ in 1...30 {
            let changes = (1...4).map { _ in "UPDATE \(random.pick(columns)) = \(random.pick(values));" }.joined()
            #expect(try await fixture.add(fixture.database("antennapod", changes)).failures.isEmpty, "\(changes)")
        }
        _ = try await fixture.copiedByExport(serving: Fixture.nightGarden)
    }
}
