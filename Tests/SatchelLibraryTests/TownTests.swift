import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct TownTests {
    static let lisbon = "38.7107,-9.1366"

    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test(arguments: [
        (lisbon, "Lisbon, Portugal", false), ("38.6916,-9.2160", "Lisbon, Portugal", false),
        ("48.8584,2.2945", "Paris, Île-de-France, France", false),
        ("48.5730,7.8150", "Kehl, Baden-Württemberg, Germany", false),
        ("51.4839,-0.6044", "Windsor, England, United Kingdom", false),
        ("-16.7,-179.9", "Lambasa, Northern, Fiji", true), ("-40,-120", nil, false), ("90,0", nil, false),
    ])
    func aPositionIsNamed(position: String, locality: String?, isNear: Bool) async throws {
        let place = try await fixture.checkIn("Here", at: position).place
        #expect(place?.locality == locality)
        #expect((place?.nearTown == true) == isNear)
    }

    @Test func aPlaceIsFoundByItsTownUntilItIsMoved() async throws {
        let cafe = try await fixture.checkIn("Corner cafe", at: Self.lisbon)
        #expect(try await fixture.places(matching: "cafe portugal").titles == ["Corner cafe"])
        try await fixture.send("correct", #""item": "\#(cafe.id)", "latitude": 48.8584, "longitude": 2.2945"#)
        #expect(try await fixture.places(matching: "lisbon").isEmpty)
        #expect(try await fixture.places(matching: "paris").count == 1)
    }

    @Test func placesFromBeforeThereWereTownsAreNamedAndIndexedAgain() async throws {
        try await fixture.checkIn("Corner cafe", at: Self.lisbon)
        try await fixture.checkIn("Nowhere")
        try await fixture.library.database.write {
            try $0.run("UPDATE item SET details = json_remove(details, '$.town', '$.region', '$.country')")
            try $0.run("UPDATE place SET town = NULL, region = NULL, country = NULL, needs_town = 1")
        }
        try await fixture.library.searchIndex.catchUp()
        #expect(try await fixture.places(matching: "lisbon").map(\.place?.town) == ["Lisbon"])
        #expect(try await fixture.library.searchIndex.isSound())
    }

    @Test func townsAndVisitsCountOnlyWhatTheUserSees() async throws {
        let guest = try await fixture.guest()
        let first = try await fixture.checkIn("Café Luz", at: Self.lisbon)
        let second = try await fixture.checkIn("cafe luz", at: "38.7110,-9.1366", as: guest)
        try await fixture.checkIn("Café Luz", at: Self.lisbon, as: guest, private: true)
        try await fixture.checkIn("Café Luz", at: "38.73,-9.1366")
        try await fixture.checkIn("Bakery", at: Self.lisbon)
        try await fixture.checkIn("Clinic", at: "48.8584,2.2945", as: guest, private: true)
        let places = fixture.library.places(of: .owner)
        #expect(try await places.visits(to: first.id).map(\.id) == [second.id, first.id])
        #expect(try await places.towns().map { "\($0.town) \($0.count)" } == ["Lisbon 4"])
        var query = ItemQuery()
        query.places.country = "france"
        #expect(try await fixture.items.all(query).isEmpty)
        #expect(try await fixture.library.items(of: guest).all(query).titles == ["Clinic"])
    }
}
