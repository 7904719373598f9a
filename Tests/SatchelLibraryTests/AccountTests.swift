import Foundation
import SQLite
import SatchelKit
import TestSupport
import Testing

@testable import SatchelLibrary

struct AccountTests {
    let fixture: Fixture
    var users: Users { fixture.library.users }

    init() throws {
        fixture = try Fixture()
    }

    @Test func onlyHashesAreStored() async throws {
        let ada = try await users.add("ada", password: "cafe\u{301} au lait")
        let token = try #require(await fixture.library.tokens.create(named: nil, scope: .all, for: ada).token)
        #expect(try await fixture.count("user WHERE password_hash LIKE '$argon2id$%'") == 1)
        #expect(try await fixture.count("token WHERE instr(hash, \(token))") == 0)
        #expect(try await users.verified(name: "ADA", password: "caf\u{E9} au lait") == ada)
        #expect(try await users.verified(name: "ada", password: "cafe au lait") == nil)
    }

    @Test(arguments: ["", "a:b", "a/b", "..", "OWNER", String(repeating: "a", count: 41)])
    func refusesAName(name: String) async {
        await #expect(throws: LibraryError.self) { try await users.add(name, password: "long enough") }
    }

    @Test func aRemovedUserLeavesNothingToTheNext() async throws {
        let first = try await fixture.guest()
        let privateURL = "https://ada:secret@feeds.example/show.xml"
        fixture.web.serve(feedURL, feed(episode(1)))
        let show = try await fixture.add(privateURL, as: first).entries[0].item
        try await fixture.perform(.tag(.favorite), on: show, as: first)
        _ = try await fixture.library.downloads(of: first).enqueue(show.id)
        let session = try await fixture.library.tokens.startSession(for: first)
        let pictures = fixture.library.pictures(of: first)
        let picture = try pictures.path(of: await pictures.add(image()))
        try await users.remove(first)
        #expect(!File.exists(picture))

        let second = try await fixture.guest()
        #expect(try await fixture.library.tokens.grant(for: session, isSession: true) == nil)
        #expect(try await fixture.library.items(of: second).all(ItemQuery()).isEmpty)
        try await fixture.add(feedURL, as: second)
        _ = try await fixture.library.subscriptions(of: second).refresh(force: true)
        #expect(fixture.web.requests().last?.credentials == nil)
        await #expect(throws: LibraryError.self) { try await users.remove(.owner) }
    }

    @Test func settingsChangeTogetherOrNotAtAllAndTheEnvironmentWins() async throws {
        var library = fixture.library
        try await library.settings.update([.country: "de"])
        await #expect(throws: LibraryError.self) {
            try await library.settings.update([.country: "FR", .storageLimitMB: "lots"])
        }
        #expect(try await library.settings.current().country == ApplePodcasts.Country("DE"))
        library.overriddenSettings = [.country: "JP"]
        #expect(try await library.settings.current().country == ApplePodcasts.Country("JP"))
    }
}
