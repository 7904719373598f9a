import SatchelBase
import SatchelModel

/// Picks the lists of channels and places out of an archive such as Google Takeout's, whose names are in any language.
///
/// It is stricter than `FeedDocument`, because nobody has chosen these files: a table of comments names channels too,
/// and one of payments has names and addresses.
package enum ArchivedList {
    package static let openingLength = 4096

    private static let jsonMarkers = [
        #""FeatureCollection""#, #""youtube#subscription""#, #""subscriptions""#, #""checkin""#,
    ]

    package static func mayBeList(named name: String) -> Bool {
        ["csv", "geojson", "gpx", "json", "kml", "opml"].contains(name.fileExtension)
    }

    /// Whether the rest of the file is worth reading.
    package static func mayBeList(named name: String, opening: [UInt8]) -> Bool {
        let has = { (marker: String) in opening[...].index(after: marker) != nil }
        switch name.fileExtension {
        case "json":
            return jsonMarkers.contains(where: has)
        case "csv":
            let rows = CSV.rows(in: opening)
            let listsChannels = rows.first?.count == 3 && has("youtube.com/channel/")
            return listsChannels || rows.joined().contains(where: MapLink.isGoogleMaps)
        default:
            return true
        }
    }

    /// Nil if it is no list after all. Takeout names each of its tables of places after the list, which becomes a tag.
    ///
    /// - Parameter name: Without its folder.
    package static func read(_ bytes: [UInt8], named name: String) throws(FeedError) -> FeedDocument? {
        let document: FeedDocument
        do {
            document = try FeedDocument(bytes)
        } catch {
            guard error.errorCode == .unknownFormat, name.fileExtension != "kml" else { throw error }
            return nil
        }
        switch document {
        case .places(var list):
            if name.fileExtension == "csv", let tag = Tag(name.withoutFileExtension) { list.add(tag) }
            return .places(list)
        case .subscriptions, .history:
            return document
        case .feed, .catalog, .export, .book, .webPage:
            return nil
        }
    }
}
