import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// Holds the indexes against a plain pass over all places, which crowd round the poles and the antimeridian.
struct MapTests {
    static let centres = [(0.5, 180.0), (89.999, 10), (-89.5, -120), (28.47, -16.25), (-17, -179.999)]

    let fixture: Fixture
    let places: [LibraryItem]

    init() async throws {
        fixture = try Fixture()
        var random = SeededRandom(seed: 6)
        let rows = (0..<400).map { number in
            let (centre, spread) = (random.pick(Self.centres), random.pick([0, 0.001, 0.1, 20]))
            let latitude = min(max(centre.0 + .random(in: -spread...spread, using: &random), -90), 90)
            let longitude = (centre.1 + .random(in: -spread...spread, using: &random)).remainder(dividingBy: 360)
            return "P\(number),\(latitude),\(longitude),\(random.pick(["bar", "Tienda", "shop"]))"
        }
        let file = try fixture.folder.write(
            (["name,lat,lon,category"] + rows).joined(separator: "\n").utf8, to: "a.csv")
        let added = try await fixture.add(file).entries.map(\.item)
        try await fixture.add(file, as: fixture.guest())
        try await fixture.library.changes(of: .owner).perform([.remove], on: added.prefix(20).map(\.id))
        for old in added.suffix(40) {
            var new = old.metadata
            new.details = .place(
                PlaceDetails(position: try Position(latitude: 28.47, longitude: -16.25), category: "bar"))
            try await fixture.perform(.correct(PlaceEdit(to: new, from: old.metadata)), on: old)
        }
        places = try await fixture.places()
    }

    @Test func listsByDistancePageByPage() async throws {
        for (latitude, longitude) in Self.centres + [(90, 0), (-40, 100)] {
            for radius in [nil, 30_000.0] {
                var query = ItemQuery(limit: 37)
                (query.places.centre, query.places.radius) = (
                    try Position(latitude: latitude, longitude: longitude), radius
                )
                query.places.category = radius == nil ? nil : "SHOP"
                var listed: [LibraryItem] = []
                repeat {
                    let page = try await fixture.items.page(query)
                    (listed, query.cursor) = (listed + page.items, page.next)
                } while query.cursor != nil
                let expected = query.places.apply(to: places.map(\.metadata))
                #expect(listed.map(\.title).sorted() == expected.map(\.title).sorted())
                // Near the antipode, a step of the straight distance is many metres along the surface.
                let gaps = zip(listed, expected).map { ($0.place?.distanceMeters ?? 0, $1.place?.distanceMeters ?? 0) }
                #expect(gaps.allSatisfy { abs($0 - $1) <= max(1, $1 / 10_000) })
            }
        }
    }

    @Test func everyPlaceInViewIsUnderOnePin() async throws {
        var random = SeededRandom(seed: 7)
        for _ in 0..<150 {
            let (centre, half) = (random.pick(Self.centres), random.pick([0.0005, 0.05, 3, 50, 200]))
            let west = centre.1 - half + random.pick([0, 360, -720])
            let window = try MapWindow(
                box: "\(west),\(centre.0 - half),\(west + 2 * half),\(centre.0 + half)", zoom: random.number(0...19))
            var filter = PlaceFilter()
            filter.category = random.pick([nil, "shop"])
            let pins = try await fixture.library.places(of: .owner).pins(in: window, matching: filter)
            let positions = filter.apply(to: places.map(\.metadata)).compactMap(\.place?.position)
            let inCells = positions.filter { position in
                let (point, shift) = (MapPoint(position), MapPoint.bits - window.level)
                return window.rows.contains(point.y >> shift)
                    && window.columns.contains { $0.contains(point.x >> shift) }
            }
            let inView = positions.filter {
                abs($0.latitude - centre.0) < half && abs(($0.longitude - centre.1).remainder(dividingBy: 360)) < half
            }
            #expect(pins.map(\.count).reduce(0, +) == inCells.count && Set(inView).isSubset(of: inCells))
            #expect(pins.allSatisfy { pin in pin.count > 1 || places.contains { $0.id == pin.id } })
        }
    }

    @Test func suggestsEachNearbyNameOnce() async throws {
        for (name, position) in [("Far", "50.01,8"), ("Inn", "50.001,8"), ("inn", "50.002,8"), ("Hut", "50,8")] {
            try await fixture.checkIn(name, at: position)
        }
        #expect(
            try await fixture.library.places(of: .owner).suggestions(near: Position("50,8")).titles == ["Hut", "Inn"])
    }
}
