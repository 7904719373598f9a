import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary
@testable import SatchelServer

/// An app adds a private feed that writes its password into every address that it has.
struct PasswordTests {
    let site: Site
    let phone: Site.Headers
    let episode: LibraryItem
    let feedWithPassword = "https://ada:hunter2@feeds.example/show.xml"

    init() async throws {
        site = try Site()
        phone = try await site.basic(.sync)
        let host = "https://ada:hunter2@cdn.example"
        let entry = TestSupport.episode(
            1, guid: "\(host)/1.mp3", url: "\(host)/1.mp3", notes: #"<a href="\#(host)/a">Go</a> to \#(host)/b"#,
            more: """
                <link>\(host)/1</link><podcast:chapters url="\(host)/1.json"/><podcast:transcript url="\(host)/1.vtt"/>
                <psc:chapters><psc:chapter start="0" title="Dusk" href="\(host)/dusk"/></psc:chapters>
                """)
        let channel =
            #"<link>\#(host)/</link><itunes:image href="\#(host)/art.png"/><description>\#(host)</description>"#
        site.web.serve(feedURL, feed(channel, entry))
        let files: [String: Reply] = [
            "1.mp3": .file(audio()), "art.png": .file(image()),
            "1.vtt": .text("WEBVTT\n\n00:01.000 --> 00:02.000\nHi."),
            "1.json": .text(#"{"chapters": [{"startTime": 0, "title": "Dawn", "url": "\#(host)/dawn"}]}"#),
        ]
        for (name, reply) in files {
            site.web.serve("https://cdn.example/" + name) {
                $0.headers["Authorization"] == nil ? .text("", status: 401) : reply
            }
        }
        await site.send("POST \(GpodderTests.subscriptions)", phone, body: #"{"add": ["\#(feedWithPassword)"]}"#)
        _ = try await site.library.subscriptions(of: .owner).refresh()
        let actions = [#""download""#, #""play", "position": 9"#].map { [feedWithPassword] in
            #"{"podcast": "\#(feedWithPassword)", "episode": "\#(host)/1.mp3", "action": \#($0)}"#
        }
        await site.send("POST \(GpodderTests.episodes)", phone, body: "[\(actions.joined(separator: ","))]")
        episode = try #require(await site.library.items(of: .owner).all(ItemQuery(kind: .episode)).first)
        try await site.library.changes(of: .owner).perform([.queue(rank: nil)], on: [episode.id])
    }

    @Test func noAnswerHoldsIt() async throws {
        let feedToken = try #require(await site.library.tokens.create(named: nil, scope: .feed, for: .owner).token)
        let itemPaths = [episode.id, episode.parent].compactMap(\.self).flatMap { id in
            ["/items/\(id)"] + ["", "/notes", "/chapters"].map { "/api/v1/items/\(id)\($0)" }
        }
        let paths =
            itemPaths + [
                "/", "/library", "/api/v1/items", "/api/v1/export/json", "/api/v1/export/opml",
                "/api/v1/preview?url=\(feedURL)", "/subscriptions/owner.opml", "/subscriptions/owner.json",
                GpodderTests.subscriptions, GpodderTests.episodes, "/feeds/\(feedToken)/satchel.xml",
            ]
        let token = try await site.token()
        for path in paths {
            let response = await site.send("GET \(path)", token)
            #expect(response.status == 200, "\(path)")
            #expect(try await !response.text.contains("hunter2"), "\(path)")
        }
    }

    @Test func whatNeedsItIsStillFetched() async throws {
        let token = try await site.token()
        let path = "/api/v1/items/\(episode.id)"
        #expect(episode.forClients.imageURL == path + "/artwork")
        for part in ["artwork", "stream", "transcript"] {
            #expect(await site.send("GET \(path)/\(part)", token).status == 200, "\(part)")
        }
        #expect(try await site.send("GET \(path)/chapters", token).text.contains("Dawn"))
        #expect(episode.positionSeconds == 9)
    }

    @Test func theAppThatSentItIsToldItsOwnSpelling() async throws {
        for path in [GpodderTests.subscriptions, GpodderTests.episodes] {
            #expect(try await site.send("GET \(path)", phone).text.contains(feedWithPassword), "\(path)")
        }
    }

    @Test func aSecondAppCanSendANewOneWhichTheFirstIsNotTold() async throws {
        let tablet = try await site.basic(.sync)
        let renewed = feedWithPassword.replacing("hunter2", with: "hunter3")
        let body = ["add": [renewed], "remove": [feedWithPassword]].jsonText
        #expect(await site.send("POST \(GpodderTests.subscriptions)", tablet, body: body).status == 200)
        _ = try await site.library.subscriptions(of: .owner).refresh(.due)
        let sent = site.web.requests("show.xml").last?.headers["Authorization"]
        #expect(sent == "Basic " + Data("ada:hunter3".utf8).base64EncodedString())
        for (app, url) in [(tablet, renewed), (phone, feedWithPassword)] {
            #expect(try await site.send("GET /subscriptions/owner.json", app).text == [url].jsonText)
        }
    }

    @Test(arguments: [
        ("https://a:b@c.example/d@e", "https://c.example/d@e"),
        ("https://a:b@c@d.example?x=y@z", "https://d.example?x=y@z"),
        (#"https://a:b "c@d.example/"#, "https://d.example/"),
        ("https://count.example/https://a:b@c.example/1.mp3", "https://count.example/https://c.example/1.mp3"),
        ("mailto:ada@c.example", "mailto:ada@c.example"),
        ("HTTPS://c.example/@ada", "HTTPS://c.example/@ada"),
    ])
    func onlyTheUserAndPasswordAreTakenOut(address: String, expected: String) {
        #expect(address.addressWithoutPassword == expected)
    }

    @Test func anEmailAddressAfterALinkStays() {
        let text = "https://c.example or ada@c.example, <a href=\"https://c.example\">ada@c.example</a>"
        #expect(text.withoutPasswords == text)
    }
}
