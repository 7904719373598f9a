import Foundation
import SatchelBase
import SatchelKit
import TestSupport
import Testing

@testable import SatchelLibrary

struct RemoteCheckinTests {
    let fixture: Fixture
    let remote: RemoteCheckins

    init() throws {
        fixture = try Fixture()
        remote = fixture.library.remoteCheckins(at: WebAddress("https://checkins.example"), token: nil, for: .owner)
    }

    @Test(arguments: [true, false])
    func whateverFailsEachCheckinArrivesOnceAndInOrder(knowsKeys: Bool) async throws {
        let server = CheckinServer(on: fixture.web, knowsKeys: knowsKeys)
        var random = SeededRandom(seed: 6)
        let names = (0..<25).map { "Place \($0)" }
        for name in names {
            server.fail(
                with: (0..<random.number(0...2)).map { _ in random.pick([.losesReply, .losesRequest, .answers(503)]) })
            _ = try await remote.checkIn(Checkin(name: name))
        }
        server.fail(with: [])
        async let other = remote.deliver()
        #expect(try await [remote.deliver(), other].flatMap(\.waiting) == [])
        #expect(try server.stored.map { try JSONDecoder().decode(Checkin.self, from: Data($0.utf8)).name } == names)
    }

    @Test func anUnreachableServersListIsTheLastCopy() async throws {
        let server = CheckinServer(on: fixture.web, knowsKeys: false)
        server.fail(with: [.losesRequest])
        await #expect(throws: ServiceError.self) { try await remote.list() }
        _ = try await remote.checkIn(Checkin(name: "Hut"))
        let readAt = fixture.now
        #expect(try await remote.list().copy == nil)
        fixture.advance(by: 600)
        server.fail(with: [.losesRequest, .answers(401)])
        let (checkins, copy) = try await remote.list()
        #expect(checkins.map(\.name) == ["Hut"] && copy?.readAt == readAt)
        await #expect(throws: ServiceError.self) { try await remote.list() }
    }

    @Test func aRefusalLosesNothingAndBlocksNothing() async throws {
        let server = CheckinServer(on: fixture.web, knowsKeys: true)
        server.fail(with: [.answers(401), .losesRequest, .answers(401), .answers(422)])
        await #expect(throws: ServiceError.self) { try await remote.checkIn(Checkin(name: "Turned down at once")) }
        #expect(try await remote.checkIn(Checkin(name: "Odd")).waiting.count == 1)
        let blocked = try await remote.checkIn(Checkin(name: "Fine"))
        #expect(blocked.waiting.map(\.name) == ["Odd", "Fine"] && blocked.failures.count == 1)
        let delivery = try await remote.deliver()
        #expect(delivery.sentCount == 1 && delivery.failures.count == 1 && server.stored.count == 1)
        #expect(try await fixture.places().map { [$0.title: $0.place?.private] } == [["Odd": true]])
    }
}
