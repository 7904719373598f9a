import Foundation
import SatchelKit
import SatchelLibrary
import SatchelModel
import TestSupport
import Testing

@testable import SatchelServer

struct CheckinProtocolTests {
    let site: Site

    init() throws {
        site = try Site(opensCheckins: true)
    }

    @discardableResult
    func post(_ fields: String, _ headers: Site.Headers = [:], from peer: String = "192.0.2.1") async -> Int {
        await site.send("POST /api/checkins", headers, body: "{\(fields)}", from: peer).status
    }

    func list(_ headers: Site.Headers = [:]) async throws -> [Checkin] {
        try JSONDecoder().decode([Checkin].self, from: Data(await site.send("GET /api/checkins", headers).text.utf8))
    }

    @Test func speaksAsTheOriginalAppExpects() async throws {
        await post(
            #""id": 99, "nombre": "Ñandú", "categoria": null, "calificacion": 0, "latitud": 0, "longitud": 0, "usuario": "ana", "fechaCreacion": "19ABR.2012 18:05:00""#,
            ["content-type": "application/x-www-form-urlencoded"])
        #expect(
            try await site.send("GET /api/checkins").text
                == #"[{"calificacion":0,"fechaCreacion":"19Apr2012 18:05:00","id":1,"nombre":"Ñandú","usuario":"ana"}]"#
        )
        #expect(try await site.library.items(of: .owner).all(ItemQuery()).first?.place?.anonymous == true)
    }

    @Test(arguments: [
        ("nombre", "\" \""), ("nombre", "7"), ("latitud", "91"), ("longitud", "\"west\""), ("calificacion", "11"),
        ("calificacion", "\"nan\""), ("fechaCreacion", "\"31Feb2020 10:00:00\""), ("fechaCreacion", "5"),
        ("usuario", "[]"),
    ])
    func namesABadValue(name: String, value: String) async throws {
        let fields = ["nombre": "\"A\"", "latitud": "1", "longitud": "2"].merging([name: value]) { $1 }
        let response = await site.send(
            "POST /api/checkins", body: "{\(fields.map { "\"\($0)\": \($1)" }.joined(separator: ","))}")
        let text = try await response.text
        #expect(response.status == 422 && text.contains(name), "\(text)")
        #expect(try await list() == [])
    }

    @Test func opensNothingButSharedCheckins() async throws {
        var place = PlaceDetails()
        place.private = true
        _ = try await site.library.places(of: .owner).checkIn(Item(place: "Clinic", place))
        let owner = try await site.token()
        await post(#""nombre": "Bar", "usuario": "ana""#, owner)
        #expect(try await list().map(\.user) == ["owner"])
        #expect(try await list(owner).map(\.name) == ["Bar", "Clinic"])
        #expect(await post(#""nombre": "A""#, ["authorization": "Bearer wrong"]) == 401)
        #expect(await post(#""nombre": "A""#, ["origin": "https://other.example"]) == 403)
        #expect(await site.send("GET /api/v1/items").status == 401)
    }

    @Test func aKeyIsUsedOnce() async throws {
        let key = ["idempotency-key": "k1"]
        #expect(
            await [post(#""nombre": "A""#, key), post(#""nombre": "A""#, key), post(#""nombre": "B""#, key)] == [
                200, 200, 422,
            ])
        await post(#""nombre": "A""#, try await site.token().merging(key) { $1 })
        #expect(try await list().count == 2)
    }

    @Test func openPostingIsLimitedForEachNetwork() async throws {
        for number in 0..<60 { #expect(await post(#""nombre": "A""#, from: "2001:db8::\(number)") == 200) }
        let refused = await site.send("POST /api/checkins", body: #"{"nombre": "A"}"#, from: "2001:db8::ffff")
        #expect(refused.status == 429 && refused.headers["Retry-After"] == "60")
        #expect(
            await [post(#""nombre": "A""#), post(#""nombre": "A""#, try site.token(), from: "2001:db8::1")] == [
                200, 200,
            ])
        site.clock.advance(by: 60)
        #expect(await post(#""nombre": "A""#, from: "2001:db8::1") == 200)
    }

    @Test func aLongListComesWhole() async throws {
        let rows = (0..<1001).map { "P\($0),1,2" }.joined(separator: "\n")
        _ = try await site.library.importer(for: .owner).add(upload: Array("name,lat,lon\n\(rows)".utf8))
        #expect(try await Set(list(site.token()).map(\.name)).count == 1001)
    }
}
