import SatchelBase
import SatchelModel

/// The places in a GPX, KML, GeoJSON or CSV file, or in Swarm's export.
package struct PlaceList: Sendable {
    package static let limit = 200_000

    package var title: String?
    /// Each has its tags.
    package private(set) var places: [Item] = []
    /// What was left out and why, such as `row 7 (Mirador): latitude is missing`.
    package private(set) var skipped: [Message] = []
    /// The names of the columns or properties that hold something, but were not understood.
    package internal(set) var unreadFields: [String] = []
    /// Entries that are rightly no places, such as tracks, each with the reason.
    package internal(set) var omissions: [Message] = []

    /// - Parameter label: What the file calls the entry with a number, such as `row 7`.
    init(_ entries: [PlaceEntry], label: (Int) -> Message) throws(FeedError) {
        guard entries.count <= Self.limit else { throw .tooMany(.places, limit: Self.limit) }
        let dates = DateColumn(entries.compactMap { $0[.date] ?? $0[.time] })
        for entry in entries {
            do { places.append(try entry.place(dates: dates)) } catch {
                var subject = label(entry.number)
                if let name = entry[.name] {
                    subject = Message("{entry} ({name})", ["entry": subject, "name": name.prefix(60)])
                }
                skipped.append(error.message.about(subject))
            }
        }
    }

    /// Gives every place a tag, such as the name of the list that they are in.
    package mutating func add(_ tag: Tag) {
        for index in places.indices {
            places[index].listedTags = (places[index].listedTags + [tag]).withoutRepeats().sorted()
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
