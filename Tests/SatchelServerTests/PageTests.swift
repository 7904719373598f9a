import EmbeddedFiles
import Foundation
import SatchelBase
import SatchelFormats
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

struct PageTests {
    let site: Site

    init() throws {
        site = try Site()
    }

    @Test func everyFileOfTheWebAppIsBuiltIn() throws {
        let folder = URL(filePath: #filePath).appending(path: "../../../Web").standardized.path
        let served = try FileManager.default.subpathsOfDirectory(atPath: folder).filter {
            $0.contains(/\.(js|css|svg|png)$/) && $0 != "types.js"
        }
        #expect(EmbeddedFiles.all(under: "Web").map(\.name).sorted() == served.sorted())
    }

    @Test func aTabCannotActAsTheUserWhoSignedInAfterIt() async throws {
        let session = try await site.session(of: site.library.users.add("ada", password: password))
        for (user, status) in [("1", 401), ("2", 200)] {
            #expect(
                await site.send("POST /api/v1/changes", session.merging(["satchel-user": user]) { $1 }, body: "[]")
                    .status == status)
        }
    }

    @Test func formsWorkWithoutScript() async throws {
        let episode = try await site.stock().episode
        let browser = try await site.session().merging(
            ["accept": "text/html", "referer": "https://satchel.example/library?tag=Art"]) { $1 }
        let answers = [
            await site.send("POST /changes", browser, body: "tag=art&item=\(episode)"),
            await site.send("POST /api/v1/items/\(episode)/download?method=DELETE", browser),
        ]
        #expect(answers.allSatisfy { $0.headers["Location"] == "/library?tag=Art" })
        let item = try await site.library.items(of: .owner).item(episode)
        #expect(item.tags.map(\.name) == ["Favorite", "Art"] && item.file == nil)
    }

    @Test(arguments: ["Plain", "A \"quote\", it's a \\ and a\nline </a> & é"])
    func aPlayButtonCarriesTheFieldsOfTheAPI(title: String) throws {
        var item = LibraryItem(id: "b2", metadata: Item(kind: .episode, title: title))
        item.metadata.parentTitle = title
        item.metadata.imageURL = "file:///cover.png"
        item.metadata.mediaType = "audio/mpeg"
        item.metadata.durationSeconds = 60
        item.state.positionSeconds = 1.5
        item.state.isPlayed = true
        item.fileBytes = 9
        let expected = try #require(
            JSONSerialization.jsonObject(with: Data(item.forClients.jsonText.utf8)) as? NSDictionary)
        item.metadata.mediaURL = "https://cdn.example/1.mp3"
        let markup = String(decoding: AnyItem.kept(item).playButton?.bytes ?? [], as: UTF8.self)
        let json = Entities.decode(String(try #require(markup.firstMatch(of: /data-play='([^']*)'/)).1))
        #expect(try JSONSerialization.jsonObject(with: Data(json.utf8)) as? NSDictionary == expected)
    }

    @Test func aButtonCarriesItsChanges() throws {
        let actions: [Action] = [
            .queue(rank: nil), .queue(rank: -2), .queue(rank: 1e-9), .queue(rank: 1e300), .played(false),
            .tag(.favorite),
            .untag(try Tag(validating: "it's \"new\"")),
        ]
        let json = actions.map { Intent(item: "b2", action: $0) }.json
        let intents = try JSONDecoder().decode([Intent].self, from: Data(json.utf8))
        #expect(intents.map(\.action) == actions && intents.allSatisfy { $0.item == "b2" })
    }

    @Test func everySymbolBecomesAWellFormedMask() throws {
        let sheet = try #require(EmbeddedFiles.all(under: "Web").first { $0.name == "icons.svg" })
        let symbols = try Element.parse(sheet.bytes).children
        let styles = String(decoding: Assets.bytes(of: "app.css"), as: UTF8.self)
        let rules = styles.matches(
            of: /\.(icon-[a-z-]+) \{ -webkit-mask-image: url\('data:image\/svg\+xml,([^'#]+)'\); \}/)
        #expect(!rules.isEmpty && rules.map { String($0.1) } == symbols.map { $0["id"] })
        let images = try rules.map { try Element.parse(Array(String($0.2).percentDecoded.utf8)) }
        #expect(images.map { $0.children.map(\.name) } == symbols.map { $0.children.map(\.name) })
    }

    @Test func noAnswerOrLogLineHoldsASecretOrAPath() async throws {
        let stock = try await site.stock()
        let owner = try await site.token()
        try await site.makePrivate(stock.show)
        await site.send("POST /api/v1/samples", owner)
        var seen = ""
        for route in WebApp.routes where route.method == "GET" {
            let response = await site.send(Example(of: route, stock), owner)
            seen += try await response.text + response.headers.description
        }
        seen += site.log.values.joined()
        for secret in ["hunter2", site.folder.path, owner.values.joined().replacing("Bearer ", with: "")] {
            #expect(seen.split(separator: "\n").first { $0.contains(secret) } == nil)
        }
    }

    @Test func aPrivateFeedsMediaIsRelayedAndAPublicOnesIsNot() async throws {
        let stock = try await site.stock()
        let (owner, stream) = (try await site.token(), "GET /api/v1/items/\(stock.episode)/stream")
        #expect(await site.send(stream, owner).headers["Location"] == "https://cdn.example/1.mp3")
        try await site.makePrivate(stock.show)
        let relayed = await site.send(stream, owner.merging(["range": "bytes=100-"]) { $1 })
        #expect(relayed.headers["Content-Range"] == "bytes 100-19999/20000")
        #expect(try await relayed.text == String(decoding: audio().dropFirst(100), as: UTF8.self))
    }
}
