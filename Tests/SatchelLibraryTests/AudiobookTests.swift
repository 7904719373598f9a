import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct AudiobookTests {
    let fixture: Fixture
    let shelf: TemporaryFolder

    init() throws {
        fixture = try Fixture()
        shelf = try TemporaryFolder()
    }

    func audiobooks(in fixture: Fixture? = nil) async throws -> [LibraryItem] {
        var query = ItemQuery(kind: .audiobook)
        query.order = .title
        return try await (fixture ?? self.fixture).items.all(query)
    }

    func lengths(of book: LibraryItem?) -> [Double?] { book?.book?.parts?.map(\.durationSeconds) ?? [] }

    func rescan() async throws {
        _ = try await fixture.library.folders.rescan()
        try await fixture.library.audiobookProber.catchUp()
    }

    func upload(_ bytes: [UInt8], as name: String, by user: User = .owner) async throws -> AddReport.Entry {
        try await fixture.library.importer(for: user).add(upload: bytes, name: name).entries[0]
    }

    @Test func foldersListABookAtOnceAndItsTagsFollow() async throws {
        let folder = "Ann Reed/Tales/2 - Tide/"
        try shelf.write(wave(seconds: 1, tags: ["IPRT": "2"]), to: folder + "a.wav")
        try shelf.write(wave(seconds: 2, tags: ["IPRT": "1", "IPRD": "The Tide"]), to: folder + "b.wav")
        try shelf.write("\u{FEFF}Ben Ito & Cy Dunn\r\n".utf8, to: folder + "reader.txt")
        try shelf.write("Ebb & <flood>".utf8, to: folder + "desc.txt")
        try shelf.write(image(), to: folder + "Cover.png")
        try shelf.write(epub(title: "The Tide", metadata: "<dc:creator>Reed, Ann</dc:creator>"), to: folder + "a.epub")
        let report = try await fixture.library.folders.add(shelf.path, shared: false, as: .owner)
        #expect(report.skipped.isEmpty)
        #expect(try await audiobooks().titles == ["Tide"])

        try await fixture.library.audiobookProber.catchUp()
        let book = try await fixture.reread(audiobooks()[0])
        #expect((book.title, book.creators, book.durationSeconds) == ("The Tide", ["Ann Reed"], 3))
        #expect((book.book?.narrators, book.book?.seriesIndex) == (["Ben Ito", "Cy Dunn"], 2))
        #expect(book.description == "Ebb & <flood>")
        #expect(lengths(of: book) == [2, 1])
        let playback = fixture.library.playback(for: .owner)
        #expect(try await playback.file(of: book.id, part: 1).path.hasSuffix("a.wav"))
        await #expect(throws: LibraryError.self) { try await playback.file(of: book.id, part: 2) }
        #expect(try await playback.chapters(of: book.id).map(\.startSeconds) == [0, 2])
        #expect(try await fixture.library.artwork.image(of: book.id, for: .owner, size: nil).data == Data(image()))
        #expect(try await fixture.library.shelves(of: .owner).counterparts(of: book).map(\.kind) == [.book])
    }

    @Test(arguments: [
        (["Knots.wav", "Tide.wav", "Ann Reed/Ferry/1.wav"], 3), (["Knots.wav", "Tide.wav"], 2),
        (["01 Ebb.wav", "02 Flood.wav"], 1), (["Part 1.wav", "Part 2.wav"], 1), (["CD1/a.wav", "CD2/a.wav"], 1),
        (["Tide/Ebb.wav", "Tide/Flood.wav", "Tide/Disk 2 of 2/a.wav"], 1), (["1984.wav", "2001 A Voyage.wav"], 2),
        (["01.wav", "02.wav", "Extras/Talk.wav"], 2), (["Ann Reed/Ebb.m4b", "Ann Reed/Flood.m4b"], 2),
        (["Tide/Part 1.m4b", "Tide/Part 2.m4b"], 1), (["Ann Reed/...And Then/a.wav"], 1),
    ])
    func filesAreGroupedIntoBooks(paths: [String], count: Int) async throws {
        for (index, path) in paths.enumerated() { try shelf.write(wave(seconds: index + 1), to: path) }
        try await fixture.add(shelf.path)
        let books = try await audiobooks()
        #expect(books.count == count)
        #expect(books.flatMap(lengths).count == paths.count)
    }

    @Test(arguments: 0..<4 as Range<UInt64>)
    func positionsFollowTheirBooksHoweverFoldersAreMoved(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        var folders = ["a/Ebb", "a/Flood", "b/Slack"]
        // Their sizes are all the same.
        for (index, folder) in folders.enumerated() {
            try shelf.write(wave(seconds: 2, level: UInt8(index)), to: folder + "/1.wav")
        }
        try await fixture.add(shelf.path + "/a", shelf.path + "/b")
        for (index, book) in try await audiobooks().enumerated() {
            try await fixture.perform(.position(seconds: Double(index)), on: book)
        }
        for round in 0..<3 {
            for index in folders.indices {
                let moved = "\(random.pick(["a", "b"]))/\(index) of round \(round)"
                try FileManager.default.moveItem(
                    atPath: "\(shelf.path)/\(folders[index])", toPath: "\(shelf.path)/\(moved)")
                folders[index] = moved
            }
            try await rescan()
            #expect(try await audiobooks().map(\.positionSeconds) == [0, 1, 2])
        }
    }

    @Test func aPositionOutlivesNewPartsNewFilesAndAMoveByCopying() async throws {
        func positions() async throws -> [Double?] {
            fixture.advance(by: 1)
            try await rescan()
            return try await audiobooks().map(\.positionSeconds)
        }
        try shelf.write(wave(seconds: 3), to: "Tide/2.wav")
        let book = try await fixture.add(shelf.path).entries[0].item
        try await fixture.perform(.position(seconds: 1), on: book)
        try shelf.write(wave(seconds: 2), to: "Tide/1.wav")
        #expect(try await positions() == [3])

        try FileManager.default.removeItem(atPath: shelf.path + "/Tide")
        try shelf.write(wave(seconds: 5), to: "Tide/Whole.m4b")
        #expect(try await positions() == [3])

        try shelf.write(wave(seconds: 5), to: "Tide again/Whole.m4b")
        #expect(try await positions() == [3, nil])
        try FileManager.default.removeItem(atPath: shelf.path + "/Tide")
        #expect(try await positions() == [3])
        #expect(try await fixture.reread(book).title == "Tide again")
    }

    @Test func whatWasEditedInAudiobookshelfArrives() async throws {
        let json = """
            {"title": "The Tide", "authors": ["Ann Reed"], "narrators": [], "series": ["Tales #2.5"], "publishedYear": null,
             "chapters": [{"id": 0, "start": 0, "end": 1, "title": "Ebb"}, {"id": 1, "start": 1, "end": 2, "title": "Flood"}]}
            """
        try shelf.write(wave(seconds: 2, tags: ["IPRD": "Rip (Disc 1)"]), to: "a/1.wav")
        #expect(try await fixture.add(shelf.path).entries.map(\.item.title) == ["Rip"])
        try shelf.write(json.utf8, to: "a/metadata.json")
        try await rescan()
        let book = try await audiobooks()[0]
        #expect((book.title, book.creators, book.book?.seriesIndex) == ("The Tide", ["Ann Reed"], 2.5))
        #expect(try await fixture.library.playback(for: .owner).chapters(of: book.id).map(\.title) == ["Ebb", "Flood"])
    }

    @Test func aZipOfSeveralFoldersIsSeveralBooks() async throws {
        let names = ["Ebb/1.wav": 1, "Ebb/2.wav": 2, "Flood/1.wav": 3]
        _ = try await upload(archive(of: names.map { ZipEntry($0, wave(seconds: $1)) }), as: "a.zip")
        #expect(try await audiobooks().titles == ["Ebb", "Flood"])
        #expect(try await audiobooks().map(lengths) == [[1, 2], [3]])
    }

    @Test func whatCannotBePlayedIsNamedAndComesBackWhenItIsMended() async throws {
        try shelf.write(wave(seconds: 1), to: "Tide/1.wav")
        try shelf.write("not yet".utf8, to: "Tide/2.wav")
        try shelf.write("not yet".utf8, to: "Torn/1.m4b")
        try shelf.write([1], to: "Bought.aax")
        let report = try await fixture.add(shelf.path)
        #expect(report.failures.map { File.name(of: $0.title ?? "") } == ["Bought.aax", "2.wav", "1.m4b"])
        #expect(try await audiobooks().map(lengths) == [[1]])

        try shelf.write(wave(seconds: 2), to: "Tide/2.wav")
        try shelf.write(wave(seconds: 3), to: "Torn/1.m4b")
        try await rescan()
        #expect(try await audiobooks().map(lengths) == [[1, 2], [3]])
    }

    @Test func uploadedFilesOfOneAlbumAreOneBookOfOneUser() async throws {
        let parts = [2, 1].map { wave(seconds: $0, tags: ["IPRD": "The Tide", "IPRT": String($0)]) }
        for part in parts { _ = try await upload(part, as: "a.wav") }
        #expect(try await upload(parts[0], as: "again.wav").isNew == false)
        let theirs = try await upload(parts[0], as: "a.wav", by: fixture.guest()).item
        #expect(lengths(of: theirs) == [2])
        #expect(try await audiobooks().map(lengths) == [[1, 2]])
    }

    @Test func aZipOfDiscsIsOneBookThatAnExportKnowsAgain() async throws {
        let names = ["Tide/CD 2/1.wav": 3, "Tide/CD 1/10.wav": 2, "Tide/CD 1/9.wav": 1]
        let zip = archive(of: names.map { ZipEntry($0, wave(seconds: $1)) } + [ZipEntry("__MACOSX/._1.wav", [0])])
        let book = try await upload(zip, as: "The Tide.zip").item
        #expect(book.title == "The Tide")
        #expect(lengths(of: book) == [1, 2, 3])
        try await fixture.perform(.position(seconds: 4), .rate(8), on: book)

        let copy = try await fixture.copiedByExport(serving: feed())
        for (name, seconds) in names { try shelf.write(wave(seconds: seconds), to: name) }
        try await copy.add(shelf.path)
        let found = try await audiobooks(in: copy)
        #expect(found.map(\.positionSeconds) == [4])
        #expect(found.first?.book?.rating == 8)
        #expect(lengths(of: found.first) == [1, 2, 3])
    }

    @Test func aTornUploadLeavesNothing() async throws {
        let zip = archive(of: [ZipEntry("1.wav", wave(seconds: 1)), ZipEntry("2.wav", "torn".utf8)])
        await #expect(throws: (any Error).self) { try await upload(zip, as: "a.zip") }
        #expect(try await audiobooks().isEmpty)
        #expect(fixture.library.folder.files(under: "Uploads").isEmpty)
    }
}
