import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// The guest has uploaded a diary, and the owner shares a folder with one book.
struct FolderPrivacyTests {
    let fixture: Fixture
    let books: String
    let diary: String

    init() async throws {
        fixture = try Fixture()
        books = File.parent(of: try fixture.folder.write(epub(title: "Almanac"), to: "books/almanac.epub"))
        let upload = try await fixture.library.importer(for: fixture.guest()).add(upload: epub(title: "Diary"))
        diary = try #require(upload.entries.first?.item.file)
    }

    @discardableResult
    func share(_ path: String) async throws -> AddReport {
        try await fixture.library.folders.add(path, shared: true, as: .owner)
    }

    func ownersBooks() async throws -> [LibraryItem] { try await fixture.items.all(ItemQuery(kind: .book)) }

    @Test(arguments: ["..", "../home", "../home/Uploads", "the diary itself"])
    func noLinkLeadsToAnUpload(target: String) async throws {
        #expect(symlink(target.hasPrefix("..") ? target : diary, books + "/link.epub") == 0)
        try await share(books)
        #expect(try await ownersBooks().titles == ["Almanac"])
    }

    @Test(arguments: ["home", "home/Uploads", "alias"])
    func theLibrarysOwnFoldersAreRefused(name: String) async throws {
        #expect(symlink("home/Uploads", fixture.folder.path + "/alias") == 0)
        let error = await #expect(throws: LibraryError.self) { try await share(fixture.folder.path + "/" + name) }
        #expect(error?.description.contains("library's own folder") == true)
    }

    @Test func aFolderOfOnesOwnInsideTheLibraryIsRead() async throws {
        try await share(File.parent(of: fixture.folder.write(epub(title: "Atlas"), to: "home/Shelf/atlas.epub")))
        #expect(try await ownersBooks().titles == ["Atlas"])
    }

    @Test func aFileThatBecomesALinkIsNotServedAndIsWithdrawn() async throws {
        try await share(books)
        try File.delete(books + "/almanac.epub")
        #expect(symlink(diary, books + "/almanac.epub") == 0)
        #expect(try await ownersBooks().map(\.file) == [nil])
        _ = try await fixture.library.folders.rescan()
        #expect(try await ownersBooks().isEmpty)
    }

    @Test func aNameThatIsNotUTF8IsBlamedOnce() async throws {
        let latin1 = Array(books.utf8) + Array("/caf".utf8) + [0xE9] + Array(".epub".utf8) + [0]
        #expect(link(books + "/almanac.epub", latin1.map { CChar(bitPattern: $0) }) == 0)
        #expect(try await share(books).failures.description.contains("not in UTF-8"))
        #expect(try await ownersBooks().titles == ["Almanac"])
        #expect(try await fixture.library.folders.rescan().failures.isEmpty)
    }

    @Test(arguments: [false, true])
    func aFileThatLeavesASharedFolderIsNoLongerShared(isUploaded: Bool) async throws {
        let (shared, own) = (try TemporaryFolder(), try TemporaryFolder())
        let reader = try await fixture.library.users.add("reader", password: "correct horse")
        let path = try shared.write(epub(title: "Moved"), to: "a.epub")
        try own.write(epub(title: "Other"), to: "b.epub")
        let book = try await fixture.library.folders.add(shared.path, shared: true, as: .owner).entries[0].item
        try await fixture.add(own.path)
        #expect(try await fixture.library.playback(for: reader).file(of: book.id).path == path)

        try FileManager.default.moveItem(atPath: path, toPath: own.path + "/a.epub")
        if isUploaded { try await fixture.add(own.path + "/a.epub") }
        _ = try await fixture.library.folders.rescan()
        #expect(try await fixture.reread(book).file != nil)
        await #expect(throws: LibraryError.self) { try await fixture.library.playback(for: reader).file(of: book.id) }
        await #expect(throws: LibraryError.self) { try await fixture.library.books(of: reader).outline(of: book.id) }
    }
}
