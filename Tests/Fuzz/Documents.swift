import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

@testable import SatchelLibrary

/// Feeds, lists of subscriptions, listening histories, catalogs of books and lists of places.
func readDocument(_ bytes: [UInt8]) throws {
    _ = ArchivedList.mayBeList(named: "list.csv", opening: bytes)
    switch try FeedDocument(bytes, from: WebAddress("https://feeds.example/a/b.xml")) {
    case .places(let list):
        for format in PlaceFormat.allCases { _ = try? list.places.map(format.entry) }
    case .history(let history):
        checkEncodes(history.shows.flatMap(\.episodes))
    default:
        break
    }
}

func readDates(_ bytes: [UInt8]) {
    _ = Timestamp.parse(text(bytes)).map(Timestamp.rfc2822)
    _ = FeedValues.seconds(text(bytes))
}

func sanitize(_ bytes: [UInt8]) {
    _ = HTMLText.plainText(of: text(bytes))
    precondition(!Sanitizer.clean(text(bytes), seekingWithin: 3600).lowercased().utf8.contains("<script".utf8))
}

func readTowns(_ bytes: [UInt8]) {
    _ = GeoNames.towns(in: bytes)
    _ = GeoNames.regions(in: bytes)
    _ = GeoNames.countries(in: bytes)
}

/// An export holds every kind of change, so this reads what `POST /api/v1/changes` takes too.
func readExport(_ bytes: [UInt8]) throws {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    let export = try decoder.decode(ExportedLibrary.self, from: Data(bytes))
    checkEncodes(export.changes.compactMap { try? $0.change.get().action })
}

/// A PO file, with its plural rule and its placeholders.
func readTranslations(_ bytes: [UInt8]) throws {
    let language = Language(tag: "xx", catalog: try Catalog(po: text(bytes)))
    for count in [0, 1, 2, 11, 101, .max, .min] {
        _ = Message("{count} book", plural: "{count} books", count: count, ["name": "Ada"]).text(in: language)
    }
}
