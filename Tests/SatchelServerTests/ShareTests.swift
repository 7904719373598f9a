import Foundation
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

struct ShareTests {
    let site: Site
    let stock: Stock
    let ana: User
    let owners: Shares
    let anas: Shares

    init() async throws {
        site = try Site()
        stock = try await site.stock()
        ana = try await site.library.users.add("ana", password: password)
        owners = site.library.shares(of: .owner)
        anas = site.library.shares(of: ana)
    }

    func pass(_ id: String, from start: Shares.Start = .sendersPosition) async throws -> LibraryItem {
        try await anas.open(String(owners.send(id, to: "ana", from: start).id))
    }

    @Test func anEpisodeWaitsInTheInboxAndOpensAtItsTime() async throws {
        try await site.library.profiles.set(Profile(displayName: "<b>Luz</b>"), of: .owner)
        let share = try await owners.send(stock.episode, to: "ana", from: .seconds(42))
        let inbox = try await site.send("GET /shelves/inbox", site.session(of: ana)).text
        #expect(inbox.contains("From &lt;b&gt;Luz&lt;/b&gt;") && inbox.contains("Starts at 0:42"))
        #expect(try await site.library.items(of: ana).kinds() == [])

        let episode = try await anas.open(String(share.id))
        #expect(episode.state.positionSeconds == 42 && episode.parent == stock.show && episode.state.tags == [])
        #expect(try await anas.received().isEmpty)
        #expect(try await owners.sent().isEmpty)
        #expect(try await pass(stock.episode, from: .seconds(7)).state.positionSeconds == 42)
    }

    @Test func whatIsPrivateIsRefusedAndAWaitingShareEndsWhenItBecomesSo() async throws {
        let share = try await owners.send(stock.episode, to: "ana", from: .beginning)
        try await site.makePrivate(stock.show)
        #expect(try await anas.received().isEmpty)
        #expect(try await site.send("POST /api/v1/shares/\(share.id)/open", site.token(of: ana)).status == 404)
        for id in [stock.show, stock.episode, stock.place] {
            #expect(try await site.send("POST /api/v1/shares", site.token(), body: "item=\(id)&to=ana").status == 403)
            #expect(try await !site.send("GET /items/\(id)/share", site.session()).text.contains(".example/"))
        }
    }

    @Test(arguments: [
        ("private/7/rss", false), ("a8f3c9d2e1b74f60a8f3c9d2e1b74f60.xml", false),
        ("feeds/Xk2pQ9vLm4Rt7Zw1Bn6Yc3Hd", false),
        ("public/shows/5f8a1b2c3d4e5f6a7b8c9d0e", true), ("thehistoryofenglishpodcast/feed", true),
    ])
    func aFeedWithASecretInItsPathIsNotShared(path: String, isShareable: Bool) async throws {
        site.web.serve("https://paid.example/" + path, feed("", episode(2)))
        let report = try await site.library.importer(for: .owner).add([Source(link: "https://paid.example/" + path)])
        var query = ItemQuery()
        query.parent = try #require(report.entries.first?.item.id)
        let child = try #require(await site.library.items(of: .owner).all(query).first)
        for id in [query.parent, child.id].compactMap(\.self) {
            #expect(try await (owners.obstacle(to: id) == nil) == isShareable)
        }
    }

    @Test func aThirdUserCanNeitherOpenNorEndAShareNorBeGivenALentBook() async throws {
        let third = try await site.token(of: site.library.users.add("third", password: password))
        let share = try await owners.send(stock.book, to: "ana", from: .beginning)
        #expect(await site.send("POST /api/v1/shares/\(share.id)/open", third).status == 404)
        #expect(await site.send("DELETE /api/v1/shares/\(share.id)", third).status == 404)
        _ = try await anas.open(String(share.id))
        #expect(
            try await anas.obstacle(to: stock.book)?.description == "only the person who added this book can share it")
    }

    @Test func aBookOpensAtItsPageAndReturnsWithTheReadersOwnTags() async throws {
        let book = try await pass(stock.book)
        #expect(book.state.location?.section == 1 && book.file != nil)
        #expect(try await site.library.notes(of: ana).all().isEmpty)
        try await site.library.changes(of: ana).perform([.tag(.favorite)], on: [stock.book])
        try await owners.remove(String(try #require(await owners.sent().first).id))
        #expect(try await site.library.items(of: ana).kinds() == [])
        #expect(try await pass(stock.book).state.tags.contains(.favorite))
    }

    @Test func aCopyOfOnesOwnIsNotMistakenForTheBookThatWasTakenBack() async throws {
        let bytes = epub(title: "Field Guide")
        let lent = try await site.library.importer(for: .owner).add(upload: bytes).entries[0].item.id
        _ = try await pass(lent)
        try await owners.remove(String(try #require(await owners.sent().first).id))
        let own = try await site.library.importer(for: ana).add(upload: bytes).entries[0].item.id
        #expect(own != lent)
        #expect(try await site.library.items(of: ana).item(own).file != nil)
    }

    func sendAsChange(_ item: String, _ fields: String, id: UUID = UUID()) async throws -> String {
        let body = #"[{"id": "\#(id)", "at": "2026-01-01T00:00:00Z", "type": "share", "item": "\#(item)", \#(fields)}]"#
        let headers = try await site.token().merging(["content-type": "application/json"]) { $1 }
        return try await site.send("POST /api/v1/changes", headers, body: body).text
    }

    @Test func aShareThatIsResentAfterItWasTakenBackStaysEnded() async throws {
        let id = UUID()
        #expect(try await sendAsChange(stock.episode, #""to": "ana", "seconds": 9"#, id: id).contains("applied"))
        let share = try #require(await anas.received().first)
        #expect(share.seconds == 9)
        try await owners.remove(String(share.id))
        #expect(try await sendAsChange(stock.episode, #""to": "ana", "seconds": 9"#, id: id).contains("duplicate"))
        #expect(try await anas.received().isEmpty)
    }

    @Test(arguments: [
        #""to": "nobody""#, #""to": "owner""#, #""to": "ana", "seconds": -1"#,
        #""to": "ana", "location": {"section": 1}"#, #""seconds": 1"#,
    ])
    func aSenselessShareIsRejected(fields: String) async throws {
        #expect(try await sendAsChange(stock.episode, fields).contains("rejected"))
        #expect(try await owners.sent().isEmpty)
    }

    @Test func anExportListsSharesAndItsImportSendsNone() async throws {
        let share = try await owners.send(stock.episode, to: "ana", from: .beginning)
        let export = try await site.send("GET /api/v1/export/json", site.token()).text
        #expect(export.contains(#""displayName":"ana""#))
        #expect(!export.contains(#""type":"share""#))
        try await owners.remove(String(share.id))
        _ = try await site.library.importer(for: .owner).add(upload: Array(export.utf8))
        #expect(try await anas.received().isEmpty)
    }

    @Test func thePublicLinkCanBeginAtTheSendersTime() async throws {
        let video = try await site.library.importer(for: .owner).add([Source(link: "https://youtu.be/\(videoID(1))")])
        for (id, ending) in [(stock.episode, "#t=75\""), (video.entries[0].item.id, "&amp;t=75s\"")] {
            try await site.library.changes(of: .owner).perform([.position(seconds: 75.5)], on: [id])
            let page = try await site.send("GET /items/\(id)/share", site.session()).text
            #expect(page.contains(ending))
            #expect(page.contains("Share from 1:15"))
        }
    }

    @Test func aRemovedUsersBookGoesWithThem() async throws {
        let book = try await site.library.importer(for: ana).add(upload: epub(title: "Field Guide")).entries[0].item.id
        _ = try await owners.open(String(anas.send(book, to: "owner", from: .beginning).id))
        try await site.library.users.remove(ana)
        #expect(try await !site.send("GET /api/v1/export/json", site.token()).text.contains("Field Guide"))
    }

    @Test func aPhotoAndAVideoArriveOnTheirOwn() async throws {
        let links = ["https://unsplash.com/photos/\(photoID(1))", "https://youtu.be/\(videoID(1))"]
        for entry in try await site.library.importer(for: .owner).add(links.map { try Source(link: $0) }).entries {
            _ = try await pass(entry.item.id)
        }
        #expect(try await Set(site.library.items(of: ana).kinds()) == [.photo, .video])
    }
}
