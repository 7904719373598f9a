import Foundation
import SatchelKit
import TestSupport
import Testing

struct CheckinsClientTests {
    let web = FakeWeb()
    let visit = Checkin(
        name: "Café Ñandú", user: "ana", category: "bar", latitude: 28.5, longitude: -16.25,
        date: Date(timeIntervalSince1970: 1_334_858_700.6))

    func client(_ server: String = "https://checkins.example/", token: String? = nil) throws -> CheckinsClient {
        CheckinsClient(
            server: try #require(URL(string: server)), token: token, client: web.client,
            retryPolicy: RetryPolicy(firstPause: .zero))
    }

    @Test func postsTheOriginalFieldsWithNoNulls() async throws {
        let server = CheckinServer(on: web, knowsKeys: false)
        try await client(token: "secret-token").post(visit)
        #expect(
            server.stored == [
                #"{"categoria":"bar","fechaCreacion":"19Apr2012 18:05:00","latitud":28.5,"longitud":-16.25,"nombre":"Café Ñandú","usuario":"ana"}"#
            ])
        #expect(web.requests().map { $0.headers["Authorization"] } == ["Bearer secret-token"])
    }

    @Test func readsWhatTheOriginalServerMayHold() async throws {
        let list = """
            [{"id": 1, "nombre": "A", "fechaCreacion": "02ene.2013 09:00:00", "latitud": 0, "longitud": 0},
             {"id": 2, "nombre": null, "calificacion": "7.5", "fechaCreacion": "never"}, 7,
             {"id": 3, "nombre": "C", "fechaCreacion": "2014-01-01T10:00:00+01:00"}]
            """
        web.serve(CheckinServer.url, .text(list))
        let read = try await client("https://ana:pw@checkins.example/api/checkins").checkins()
        #expect(read.map(\.id) == [3, 1, 2])
        #expect(read.map { $0.date?.formatted(.iso8601) } == ["2014-01-01T09:00:00Z", "2013-01-02T09:00:00Z", nil])
        #expect(read[1].latitude == nil && read[2].rating == 7.5)
        #expect(web.requests().first?.headers["Authorization"] == "Basic YW5hOnB3")
    }

    @Test(arguments: [true, false], [CheckinServer.Fault.losesReply, .losesRequest])
    func aBrokenSendEndsWithOneCheckin(knowsKeys: Bool, fault: CheckinServer.Fault) async throws {
        let server = CheckinServer(on: web, knowsKeys: knowsKeys)
        server.fail(with: [fault])
        try await client().post(visit)
        #expect(server.stored.count == 1)
    }

    @Test(arguments: [Reply.redirect(302, to: "/sign-in"), .text("<html>Sign in to the hotel's network")])
    func anAnswerFromSomethingElseIsNoSuccess(reply: Reply) async throws {
        web.serve(CheckinServer.url, reply)
        web.serve("https://checkins.example/sign-in", .text(""))
        await #expect(throws: ServiceError.self) { try await client().post(visit) }
    }

    @Test func aMovedServerIsPostedTo() async throws {
        let server = CheckinServer(on: web, knowsKeys: true)
        web.serve("http://checkins.example/api/checkins", .redirect(301, to: CheckinServer.url))
        try await client("http://checkins.example").post(visit)
        #expect(server.stored.count == 1 && web.requests().last?.headers["Idempotency-Key"] != nil)
    }
}
