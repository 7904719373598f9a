import Foundation
import SatchelBase
import SatchelLibrary
import TestSupport
import Testing

@testable import SatchelServer

/// `AccessTests` sends one request to each route. A 404 for that one id could be luck, so these try every id in every place.
struct AccessCoverageTests {
    /// The names under which a query or a form may hold an id.
    private static let fieldNames = ["item", "parent", "id", "playlist", "after", "episode", "podcast"]

    let site: Site
    let stock: Stock
    let routes = WebApp.routes.filter { !$0.isOpen }

    init() async throws {
        site = try Site()
        stock = try await site.stock()
    }

    /// Of an item of each kind, and of all else that the owner has.
    private func ownersIDs() async throws -> [String] {
        try await site.setUpSpeech(pairing: stock.book)
        let importer = try await site.library.importer(for: .owner)
        for link in ["https://youtu.be/\(videoID(1))", "https://openverse.org/image/\(imageID(1))"] {
            _ = try await importer.add([Source(link: link)])
        }
        let items = try await site.library.items(of: .owner).all(ItemQuery())
        #expect(Set(items.map(\.kind)) == [.show, .episode, .book, .audiobook, .place, .video, .photo])

        let moveIn = try #require(routes.first { $0.line == "POST /move-in" })
        let preview = try await site.send(Example(of: moveIn, stock), site.token()).headers["Location"]
        let importID = try #require(preview?.split(separator: "/").last)
        return items.map(\.id) + [stock.picture, stock.playlist, String(importID)]
    }

    private func ownersLibrary() async throws -> String {
        try await site.send("GET /api/v1/export/json", site.token()).text
    }

    @Test func eachExampleReachesItsOwnRoute() {
        for route in routes {
            let path = Example(of: route, stock).line.split { $0 == " " || $0 == "?" }[1]
            let segments = path.split(separator: "/").map(String.init)
            let reached = WebApp.routes.first { $0.method == route.method && $0.matches(segments) }
            #expect(reached?.line == route.line)
        }
    }

    @Test func toASecondUserEachOfTheOwnersIDsIsLikeOneThatDoesNotExist() async throws {
        let ids = try await ownersIDs()
        let before = try await ownersLibrary()
        let guest = try await site.token(of: site.library.users.add("guest", password: password))
        for route in routes where route.path.contains("{id}") {
            let example = Example(of: route, stock)
            func status(for id: String) async -> Int {
                let line = "\(route.method) \(route.path.replacing("{id}", with: id))"
                return await site.send(line + example.line.drop { $0 != "?" }, guest, body: example.body).status
            }
            for id in ids {
                // It has the same form, so that it is not refused for that.
                let unknown = String(id.map { $0 == "-" ? $0 : "a" })
                #expect(await status(for: id) == status(for: unknown), "\(route.line) with \(id)")
            }
        }
        #expect(try await ownersLibrary() == before)
    }

    @Test func anIDInAQueryShowsASecondUserNothing() async throws {
        let ids = try await ownersIDs()
        let guest = try await site.token(of: site.library.users.add("guest", password: password))
        for route in routes where route.method == "GET" && !route.path.contains("{") {
            for name in Self.fieldNames {
                for id in ids {
                    let response = await site.send("\(route.line)?\(name)=\(id)", guest)
                    let text = try await response.text
                    #expect(response.status < 500, "\(route.line)?\(name)")
                    #expect(!text.contains("Night Garden"), "\(route.line)?\(name)")
                    #expect(!text.contains("Episode 1"), "\(route.line)?\(name)")
                }
            }
        }
    }

    @Test func aSecondUserCannotSignTheOwnersDeviceOut() async throws {
        let session = try await site.session()
        let guest = try await site.token(of: site.library.users.add("guest", password: password))
        let devices = try await site.send("GET /api/v1/devices", session).text
        let ids = devices.matches(of: /"id":"?(\d+)/).map(\.1)
        #expect(!ids.isEmpty)
        for id in ids { #expect(await site.send("DELETE /api/v1/devices/\(id)", guest).status == 404) }
        #expect(await site.send("GET /api/v1/me", session).status == 200)
    }
}
