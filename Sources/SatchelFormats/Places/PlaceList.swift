import SatchelModel

/// The places in a GPX, GeoJSON or CSV file.
package struct PlaceList: Sendable {
    package static let limit = 200_000

    package var title: String?
    /// Each has its tags.
    package private(set) var places: [Item] = []
    /// What was left out and why, such as `row 7 (Mirador): latitude is missing`.
    package private(set) var skipped: [String] = []

    /// - Parameter unit: What the file calls an entry, such as `row`.
    init(_ entries: [PlaceEntry], unit: String) throws(FeedError) {
        guard entries.count <= Self.limit else { throw .tooMany("places", limit: Self.limit) }
        let dates = DateColumn(entries.compactMap { $0[.date] ?? $0[.time] })
        for entry in entries {
            do { places.append(try entry.place(dates: dates)) } catch {
                skipped.append("\(unit) \(entry.number)\(entry[.name].map { " (\($0.prefix(60)))" } ?? ""): \(error)")
            }
        }
    }
}

/// A format that places are written in, piece by piece.
package enum PlaceFormat: String, CaseIterable, Sendable {
    case geojson, gpx, csv

    package var mediaType: String {
        switch self {
        case .geojson: "application/geo+json"
        case .gpx: "application/gpx+xml"
        case .csv: "text/csv; charset=utf-8"
        }
    }

    package var frame: (opening: String, separator: String, closing: String) {
        switch self {
        case .geojson: (#"{"type":"FeatureCollection","features":["# + "\n", ",\n", "\n]}\n")
        case .gpx: (GPX.opening, "", "</gpx>\n")
        case .csv: (PlaceTable.opening, "", "")
        }
    }

    /// Nil if the format cannot hold it: a waypoint needs a position.
    package func entry(for place: Item) throws -> String? {
        switch self {
        case .geojson: try GeoJSON.feature(for: place)
        case .gpx: GPX.waypoint(for: place)
        case .csv: PlaceTable.row(for: place)
        }
    }
}
