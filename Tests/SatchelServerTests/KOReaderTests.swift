import Foundation
import HTTPServer
import SatchelFiles
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary
@testable import SatchelServer

struct KOReaderTests {
    let site: Site
    let reader: Site.Headers
    let book: LibraryItem
    let digest: String

    init() async throws {
        site = try Site()
        reader = try await Self.credentials(of: .owner, on: site)
        let bytes = epub(chapters: ["<p>One</p>", "<body><p>Moths</p><p>at the lamp</p></body>"])
        book = try await site.library.importer(for: .owner).add(upload: bytes, name: "moths.epub").entries[0].item
        digest = try KOReaderDocuments.digest(ofFileAt: #require(book.file))
    }

    static func credentials(of user: User, scope: Scope = .books, on site: Site) async throws -> Site.Headers {
        let token = try #require(await site.library.tokens.create(named: nil, scope: scope, for: user).token)
        return ["x-auth-user": user.name, "x-auth-key": MD5.hex(of: token.utf8)]
    }

    @discardableResult
    func push(_ place: String, of document: String, percentage: Double = 0.5, as headers: Site.Headers? = nil) async
        -> Int
    {
        let body = """
            {"document": "\(document)", "progress": "\(place)", "percentage": \(percentage), "device": "Kobo",
             "device_id": "k1", "metadata": {"title": "Moths"}}
            """
        site.clock.advance(by: 1)
        return await site.send("PUT /kosync/syncs/progress", headers ?? reader, body: body).status
    }

    func pull(_ document: String, as headers: Site.Headers? = nil) async throws -> [String: String] {
        let text = try await site.send("GET /kosync/syncs/progress/\(document)", headers ?? reader).text
        return try #require(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any]).mapValues { "\($0)" }
    }

    func stored(_ item: LibraryItem) async throws -> LibraryItem {
        try await site.library.items(of: .owner).item(item.id)
    }

    @Test func aDigestIsOfSamplesAtPowersOfFour() throws {
        let bytes = (0..<5000).map { UInt8(truncatingIfNeeded: $0 / 7) }
        let path = try site.folder.write(bytes, to: "sample")
        #expect(try KOReaderDocuments.digest(ofFileAt: path) == MD5.hex(of: bytes[..<2048] + bytes[4096...]))
        #expect(MD5.hex(of: "alice.epub".utf8) == "cfd7cec457135b418154e6bc6b99c5c4")
    }

    @Test(arguments: [false, true])
    func thePlaceGoesBothWaysToTheParagraph(isByName: Bool) async throws {
        let document = isByName ? MD5.hex(of: "moths.epub".utf8) : digest
        #expect(try await pull(document).isEmpty)
        let pointer = "/body/DocFragment[2]/body/p[2]/text().3"
        #expect(await push(pointer, of: document) == 200)
        #expect(try await stored(book).location == BookLocation(section: 1, offset: 5, progress: 0.5))
        #expect(try await pull(document)["progress"] == pointer)

        site.clock.advance(by: 1)
        try await site.library.changes(of: .owner).perform(
            [.location(BookLocation(section: 1, offset: 2))], on: [book.id])
        let pulled = try await pull(document)
        #expect(pulled["progress"] == "/body/DocFragment[2]/body/p[1]")
        #expect(pulled["device_id"] != "k1")
    }

    @Test func aPDFsPlaceIsItsPageAndTheLastOneFinishesIt() async throws {
        let pages = try await site.library.importer(for: .owner).add(upload: pdf(), name: "a.pdf").entries[0].item
        await push("2", of: MD5.hex(of: "a.pdf".utf8), percentage: 1)
        #expect(try await stored(pages).location?.section == 1)
        #expect(try await stored(pages).isPlayed)
    }

    @Test func anUnknownDocumentSyncsBetweenOneUsersDevicesAlone() async throws {
        await push("7", of: "unknown")
        #expect(try await pull("unknown")["progress"] == "7")
        let guest = try await Self.credentials(of: site.library.users.add("guest", password: password), on: site)
        #expect(try await pull("unknown", as: guest).isEmpty)
        await push("/body/DocFragment[2]/body", of: digest, as: guest)
        #expect(try await stored(book).location == nil)
    }

    @Test func onlyATokenForBooksSignsInAndOnlyHere() async throws {
        #expect(await site.send("GET /kosync/users/auth", reader).status == 200)
        #expect(await site.send("GET /api/v1/items", reader).status == 401)
        let others = [
            try await Self.credentials(of: .owner, scope: .all, on: site),
            reader.merging(["x-auth-user": "guest"]) { $1 },
        ]
        for headers in others {
            let response = await site.send("GET /kosync/users/auth", headers)
            #expect(response.status == 401)
            #expect(try await response.text.contains(#""message":"#))
        }
        #expect(await site.send("PUT /kosync/syncs/progress", reader, body: #"{"document": "a"}"#).status == 403)
        #expect(
            await site.send("POST /kosync/users/create", body: #"{"username": "new", "password": "x"}"#).status == 402)
    }
}
