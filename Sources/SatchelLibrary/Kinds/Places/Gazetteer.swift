import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// The world's towns, by which a position is named without asking anyone.
package struct Gazetteer: Sendable {
    /// What a place's details say of its town.
    struct Naming: Encodable, Equatable, Sendable {
        var town, region, country: String?
        var nearTown: Bool?
    }

    /// A town on a map. In JSON it is its name, latitude and longitude in an array, since there are thousands.
    package struct Label: Encodable, Sendable {
        let name: String
        let position: Position

        package func encode(to encoder: any Encoder) throws {
            var values = encoder.unkeyedContainer()
            try values.encode(name)
            try values.encode(contentsOf: [position.latitude, position.longitude].map { ($0 * 1000).rounded() / 1000 })
        }
    }

    private struct Town {
        let name: String
        let position: Position
        let vector: SIMD3<Float>
        /// The square root of its population, which grows as its width does.
        let size: Float
        let region: String?
        let country: String?
    }

    /// Where Debian's `libtimezonemap-data` puts GeoNames's tables.
    private static let folder = "/usr/share/libtimezonemap/ui/"
    /// In kilometres. The second is searched only if the first holds no town.
    private static let searchRadii: [Float] = [50, 250]
    private static let earthRadius = Float(Position.earthRadius / 1000)

    /// It is read at its first use. Nil without the package.
    package static let installed: Gazetteer? = {
        let table = { (name: String) in (try? Data(contentsOf: URL(filePath: folder + name))).map(Array.init) ?? [] }
        let towns = GeoNames.towns(in: table("cities15000.txt"))
        guard !towns.isEmpty else { return nil }
        return Gazetteer(
            towns, regions: GeoNames.regions(in: table("admin1Codes.txt")),
            countries: GeoNames.countries(in: table("countryInfo.txt")))
    }()

    /// From south to north.
    private let towns: [Town]
    /// By the English names that places store.
    private let countryCodes: [String: String]

    init(_ towns: [GeoNames.Town], regions: [String: String], countries: [String: String]) {
        self.towns = towns.map {
            Town(
                name: $0.name, position: $0.position, vector: SIMD3($0.position.vector),
                size: Float(max($0.population, 1)).squareRoot(), region: regions[$0.regionCode],
                country: countries[$0.countryCode])
        }.sorted { $0.position.latitude < $1.position.latitude }
        countryCodes = Dictionary(countries.map { ($0.value, $0.key) }, uniquingKeysWith: min)
    }

    /// A country's stored name in the current language.
    package static func label(ofCountry name: String) -> String {
        guard Language.current !== Language.english, let code = installed?.countryCodes[name] else { return name }
        return Language.current.locale.localizedString(forRegionCode: code) ?? name
    }

    /// The nearest town misleads: the Eiffel Tower is nearer to the middle of Neuilly than to that of Paris. So a
    /// town's size is weighed against its distance, among those in the nearest town's country.
    func naming(of position: Position) -> Naming {
        for radius in Self.searchRadii {
            let nearby = towns(within: radius, of: position)
            guard let nearest = nearby.min(by: { $0.distance < $1.distance }) else { continue }
            let pull = { (town: Town, distance: Float) in town.size / pow(distance + 3, 1.5) }
            let best = nearby.lazy.filter { $0.town.country == nearest.town.country }
                .max { pull($0.town, $0.distance) < pull($1.town, $1.distance) }
            let (town, distance) = best ?? nearest
            // About 4 km for 20,000 people, 9 for Lisbon and 26 for London.
            let townRadius = 3 + town.size / 120
            return Naming(
                town: town.name, region: town.region, country: town.country,
                nearTown: distance > townRadius ? true : nil)
        }
        return Naming()
    }

    /// The largest town first.
    package var labels: [Label] {
        towns.sorted { $0.size > $1.size }.map { Label(name: $0.name, position: $0.position) }
    }

    /// With their distances in kilometres, in a straight line.
    private func towns(within radius: Float, of position: Position) -> [(town: Town, distance: Float)] {
        let centre = SIMD3<Float>(position.vector)
        let span = Double(radius / Self.earthRadius) * 180 / .pi
        var found: [(town: Town, distance: Float)] = []
        for index in firstIndex(northOf: position.latitude - span)..<firstIndex(northOf: position.latitude + span) {
            let gap = towns[index].vector - centre
            let distance = (gap * gap).sum().squareRoot() * Self.earthRadius
            if distance <= radius { found.append((towns[index], distance)) }
        }
        return found
    }

    private func firstIndex(northOf latitude: Double) -> Int {
        var range = towns.indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range =
                towns[middle].position.latitude > latitude ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return range.lowerBound
    }
}
