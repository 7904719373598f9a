import SatchelBase
import SatchelModel

/// Places as the placemarks of a KML file, which Organic Maps, Google My Maps and Google Earth write.
struct KML {
    private static let shapes = ["linestring", "polygon", "track"]
    /// What the apps call a list or a layer that nobody has named.
    private static let defaultNames: Set = ["my places", "untitled layer", "untitled map", "temporary places"]

    private var entries: [PlaceEntry] = []
    private var unread: [String] = []
    private var omissions: [Message] = []

    static func read(_ root: Element) throws(FeedError) -> PlaceList {
        var kml = KML()
        kml.collect(from: root, lists: [])
        if kml.entries.isEmpty, !root.descendants("networklink").isEmpty {
            throw .notAFeed(Message("this KML file only links to a map online; export the map's own data instead"))
        }
        var list = try PlaceList(kml.entries) { Message("placemark {number}", ["number": $0]) }
        list.title = root.child("document")?.text(of: "name")
        list.unreadFields = kml.unread.withoutRepeats()
        list.omissions = kml.omissions
        return list
    }

    /// - Parameter lists: The names of the folders around it, which become tags.
    private mutating func collect(from parent: Element, lists: [String]) {
        for element in parent.children {
            if element.name == "placemark" {
                add(element, to: lists)
            } else if element.name == "folder" || element.name == "document" {
                let name = element.text(of: "name").flatMap { Self.isChosen(name: $0) ? $0 : nil }
                collect(from: element, lists: lists + (name.map { [$0] } ?? []))
            }
        }
    }

    private static func isChosen(name: String) -> Bool {
        !defaultNames.contains(name.lowercased()) && !["kml", "kmz"].contains(name.fileExtension)
    }

    private mutating func add(_ placemark: Element, to lists: [String]) {
        let point = placemark.descendants("point").first?.text(of: "coordinates")
        if point == nil, Self.shapes.contains(where: { !placemark.descendants($0).isEmpty }) {
            let reason = Message("it is a track or a shape, not a point")
            omissions.append(reason.about(placemark.text(of: "name")?.prefix(60) ?? "Untitled"))
            return
        }
        // Organic Maps keeps the name that its user gave, and what kind of place it is, in elements of its own.
        let own = { (name: String) in placemark.descendants(name).first?.children.firstValue(\.text) }
        let time = placemark.child("timestamp")?.text(of: "when") ?? placemark.child("timespan")?.text(of: "begin")

        var entry = PlaceEntry(number: entries.count + omissions.count + 1)
        entry[.name] = own("customname") ?? placemark.text(of: "name")
        entry[.category] = own("featuretypes")?.split(separator: "-").dropFirst().first.map(String.init)
        entry[.note] = placemark.child("description")?.innerHTML(escapingText: false)
        entry[.comment] = placemark.text(of: "snippet")
        entry[.address] = placemark.text(of: "address")
        entry.tags = lists
        // KML allows a bare year or month, which no day can stand for.
        if time?.count ?? .max < 8 { unread.append("TimeStamp") } else { entry[.date] = time }
        if placemark.text(of: "phonenumber") != nil { unread.append("phoneNumber") }

        let data = placemark.descendants("data").map { ($0["name"], $0.text(of: "value")) }
        let simpleData = placemark.descendants("simpledata").map { ($0["name"], $0.text) }
        let values = (data + simpleData).compactMap { name, value in
            name.flatMap { name in value.map { (name: name, value: $0) } }
        }
        unread += entry.fill(from: values, match: PlaceField.named)

        if let point {
            let numbers = point.split(separator: ",").map(String.init)
            entry[.longitude] = numbers.first
            entry[.latitude] = numbers.dropFirst().first
            entry[.position] = nil
        }
        entries.append(entry)
    }
}
