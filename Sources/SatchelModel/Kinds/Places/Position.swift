import Foundation
import SatchelBase

/// A point on the Earth, in degrees.
package struct Position: Hashable, Sendable, CustomStringConvertible {
    /// The mean, in metres.
    package static let earthRadius = 6_371_008.8

    package let latitude: Double
    package let longitude: Double

    package init(latitude: Double, longitude: Double) throws(InvalidField) {
        guard abs(latitude) <= 90 else {
            throw InvalidField(
                Message("{field} is from -90 to 90, not {value}", ["field": "latitude", "value": String(latitude)]))
        }
        guard abs(longitude) <= 180 else {
            throw InvalidField(
                Message("{field} is from -180 to 180, not {value}", ["field": "longitude", "value": String(longitude)]))
        }
        self.latitude = latitude
        self.longitude = longitude
    }

    /// Reads `LAT,LON`.
    package init(_ text: String) throws(InvalidField) {
        let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map { Double($0.trimmed) }
        guard numbers.count == 2, let latitude = numbers[0], let longitude = numbers[1] else {
            throw InvalidField(Message("a position is a latitude and a longitude, such as 28.4682,-16.2546"))
        }
        try self.init(latitude: latitude, longitude: longitude)
    }

    /// Nil if both are missing, and for 0,0, which is what phones and exports write when they have no fix.
    package static func known(latitude: Double?, longitude: Double?) throws(InvalidField) -> Position? {
        if latitude == nil, longitude == nil { return nil }
        let position = try Position(latitude: latitude ?? 0, longitude: longitude ?? 0)
        guard latitude != nil, longitude != nil else {
            let field = latitude == nil ? "latitude" : "longitude"
            throw InvalidField(Message("{field} is missing", ["field": field]))
        }
        return latitude == 0 && longitude == 0 ? nil : position
    }

    /// As a point on a sphere of radius 1, where the poles and the antimeridian are places like any other.
    package var vector: SIMD3<Double> {
        let (north, east) = (latitude * .pi / 180, longitude * .pi / 180)
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
    }

    /// Along the surface.
    package func metres(to other: Position) -> Double {
        let gap = vector - other.vector
        return 2 * Self.earthRadius * asin(min((gap * gap).sum().squareRoot() / 2, 1))
    }

    /// `28.46820, -16.25460`, which is good to a metre.
    package var description: String { String(format: "%.5f, %.5f", latitude, longitude) }

    /// A page that gives anyone the way there.
    package var directionsURL: String {
        "https://www.openstreetmap.org/directions?route=%3B\(Readable.decimal(latitude))%2C\(Readable.decimal(longitude))"
    }

    /// A page that shows it to anyone.
    package var mapURL: String {
        let (north, east) = (Readable.decimal(latitude), Readable.decimal(longitude))
        return "https://www.openstreetmap.org/?mlat=\(north)&mlon=\(east)#map=17/\(north)/\(east)"
    }
}
