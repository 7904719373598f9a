import SatchelBase
import SatchelModel

/// Places as the placemarks of a KML file, which Organic Maps, Google My Maps and Google Earth write.
struct KML {
    private static let shapes = ["linestring": "LineString", "polygon": "Polygon", "track": "Track"]
    /// What the apps call a list or a layer that nobody has named.
    private static let defaultNames: Set = ["my places", "untitled layer", "untitled map", "temporary places"]

    private var entries: [PlaceEntry] = []
    private var unread: [String] = []

    static func read(_ root: Element) throws(FeedError) -> PlaceList {
        var kml = KML()
        kml.collect(from: root, list: nil)
        if kml.entries.isEmpty, !root.descendants("networklink").isEmpty {
            throw .notAFeed(Message("this KML file only links to a map online; export the map's own data instead"))
        }
        var list = try PlaceList(kml.entries) { Message("placemark {number}", ["number": $0]) }
        list.title = root.child("document")?.text(of: "name")
        list.unreadFields = kml.unread.withoutRepeats()
        return list
    }

    /// - Parameter list: The name of the nearest folder or document, which becomes a tag.
    private mutating func collect(from parent: Element, list: String?) {
        for element in parent.children {
            if element.name == "placemark" {
                add(element, to: list)
            } else if element.name == "folder" || element.name == "document" {
                let name = element.text(of: "name").flatMap { Self.isChosen(name: $0) ? $0 : nil }
                collect(from: element, list: name ?? list)
            }
        }
    }

    private static func isChosen(name: String) -> Bool {
        !defaultNames.contains(name.lowercased()) && !["kml", "kmz"].contains(name.fileExtension)
    }

    private mutating func add(_ placemark: Element, to list: String?) {
        var entry = PlaceEntry(number: entries.count + 1)
        entry[.name] = placemark.text(of: "name")
        entry[.note] = placemark.child("description")?.innerHTML(escapingText: false)
        entry[.address] = placemark.text(of: "address")
        entry[.date] = placemark.child("timestamp")?.text(of: "when") ?? placemark.child("timespan")?.text(of: "begin")
        entry.tags = list.map { [$0] } ?? []

        let data = placemark.descendants("data").map { ($0["name"], $0.text(of: "value")) }
        let simpleData = placemark.descendants("simpledata").map { ($0["name"], $0.text) }
        let values = (data + simpleData).compactMap { name, value in
            name.flatMap { name in value.map { (name: name, value: $0) } }
        }
        unread += entry.fill(from: values, match: PlaceField.named)

        if let coordinates = placemark.descendants("point").first?.text(of: "coordinates") {
            let numbers = coordinates.split(separator: ",").map(String.init)
            entry[.longitude] = numbers.first
            entry[.latitude] = numbers.dropFirst().first
            entry[.position] = nil
        } else if let shape = Self.shapes.sorted(by: <).first(where: { !placemark.descendants($0.key).isEmpty }) {
            entry.fault = InvalidField(Message("it is a {type}, not a point", ["type": shape.value]))
        }
        entries.append(entry)
    }
}
