import SatchelBase
import TestSupport
import Testing

@testable import SatchelLibrary

struct UploadTests {
    private let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    private var storedFiles: [String] { fixture.library.folder.files(under: "Uploads") }

    private func add(_ upload: Upload) async throws -> AddReport {
        try await fixture.library.importer(for: .owner).add(upload: upload)
    }

    @Test func aBookThatArrivesInPiecesIsStoredOnce() async throws {
        let book = epub()
        let upload = Upload(announcedName: nil, announcedSize: nil) { _, write in
            try await write(Array(book.prefix(100)))
            try await write(Array(book.dropFirst(100)))
            return "book.epub"
        }
        let item = try await add(upload).entries[0].item
        #expect(try contents(ofFile: item.file) == book)
        #expect(try await add(upload).entries.map(\.isNew) == [false])
        #expect(storedFiles.count == 1)
    }

    @Test func anUploadThatFailsLeavesNoFile() async throws {
        let cutShort = Upload(announcedName: nil, announcedSize: nil) { _, write in
            try await write(epub())
            throw CancellationError()
        }
        await #expect(throws: CancellationError.self) { try await add(cutShort) }
        let torn = Upload(Array(epub().prefix(200)), name: "a.epub")
        let error = await #expect(throws: ErrorRecord.self) { try await add(torn) }
        #expect(error?.errorCode == .damagedFile)
        #expect(storedFiles.isEmpty)
    }

    @Test(arguments: [("places.csv", 0), ("places", 1)])
    func aHugeListIsRefusedAtOnce(name: String, piecesAsked: Int) async throws {
        let pieces = Recorder<Int>()
        let upload = Upload(announcedName: name, announcedSize: Upload.listLimit + 1) { _, write in
            for number in 1...3 {
                pieces.record(number)
                try await write(Array("name,lat,lon\n".utf8))
            }
            return name
        }
        let error = await #expect(throws: Upload.ListTooLarge.self) { try await add(upload) }
        #expect(error?.description.contains("128 MiB") == true)
        #expect(pieces.values.count == piecesAsked)
    }

    @Test func aBookMayBeLargerThanAList() async throws {
        let upload = Upload(announcedName: "a.epub", announcedSize: Upload.listLimit + 1) { limit, write in
            #expect(limit == 4 << 30)
            try await write(epub())
            return "a.epub"
        }
        #expect(try await add(upload).entries.count == 1)
    }

    @Test(arguments: [nil, 2 << 20])
    func onlyASmallUploadMayUseTheDisksReserve(announcedSize: Int?) async throws {
        var library = fixture.library
        library.diskReserve = 1 << 60
        let importer = try await library.importer(for: .owner)
        let large = Upload(announcedName: nil, announcedSize: announcedSize) { _, write in
            try await write(epub() + [UInt8](repeating: 0, count: 2 << 20))
            return ""
        }
        let error = await #expect(throws: FileError.self) { try await importer.add(upload: large) }
        #expect(error?.isDiskFull == true)
        #expect(try await importer.add(upload: epub()).entries.count == 1)
    }

    @Test func aSweepDeletesAbandonedUploadsAndSparesThoseInProgress() async throws {
        let arriving = try IncomingFile(in: fixture.library.folder)
        let abandoned = try IncomingFile(in: fixture.library.folder).path
        #expect(File.exists(abandoned))
        try await fixture.library.housekeeping.sweep()
        #expect(!File.exists(abandoned))
        #expect(File.exists(arriving.path))
    }
}
