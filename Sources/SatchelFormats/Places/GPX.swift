import Foundation
import SatchelBase
import SatchelModel

/// Places as the waypoints of a GPX file. Its tracks and routes are not places.
enum GPX {
    static let opening = """
        <?xml version="1.0" encoding="UTF-8"?>
        <gpx version="1.1" creator="Satchel" xmlns="http://www.topografix.com/GPX/1/1" xmlns:satchel="urn:satchel:gpx:1">

        """

    static func read(_ root: Element) throws(FeedError) -> PlaceList {
        let entries = root.descendants("wpt").enumerated().map { index, waypoint in
            let text = { (name: String) in waypoint.descendants(name).firstValue(\.text) }
            var entry = PlaceEntry(number: index + 1)
            (entry[.latitude], entry[.longitude]) = (waypoint["lat"], waypoint["lon"])
            (entry[.name], entry[.date]) = (waypoint.text(of: "name"), waypoint.text(of: "time"))
            (entry[.note], entry[.comment]) = (waypoint.text(of: "desc"), waypoint.text(of: "cmt"))
            (entry[.category], entry[.person]) = (waypoint.text(of: "type"), waypoint.text(of: "src"))
            entry[.url] = waypoint.child("link")?["href"] ?? waypoint.text(of: "url")
            (entry[.rating], entry[.address]) = (
                waypoint.child("extensions")?.text(of: "satchel:rating"), text("address")
            )
            entry.mayHaveHTML = root["creator"] != "Satchel"
            entry.tags = waypoint.descendants("satchel:tag").compactMap(\.text)
            return entry
        }
        if entries.isEmpty, root.child("trk") ?? root.child("rte") != nil { throw .noWaypoints }
        var list = try PlaceList(entries) { Message("waypoint {number}", ["number": $0]) }
        list.title = (root.child("metadata") ?? root).text(of: "name")
        return list
    }

    static func waypoint(for item: Item) -> String? {
        guard let place = item.place, let position = place.position else { return nil }
        let element = { (name: String, text: String?) in
            // XML allows the C1 controls, but a terminal obeys them.
            text.map { String($0.unicodeScalars.filter { !(0x7F..<0xA0).contains($0.value) }) }.map {
                "<\(name)>\(Entities.escape($0))</\(name)>"
            } ?? ""
        }
        let extensions =
            element("satchel:rating", place.rating.map(Readable.decimal)) + element("satchel:address", place.address)
            + item.listedTags.map { element("satchel:tag", $0.name) }.joined()
        // The schema sets this order, and ends longitudes just short of 180.
        let content = [
            element("time", item.published?.formatted(.iso8601)), element("name", item.title),
            element("desc", place.note), element("src", item.creators.first),
            item.url.map { "<link href=\"\(Entities.escape($0))\"/>" } ?? "", element("type", place.category),
            extensions.isEmpty ? "" : "<extensions>\(extensions)</extensions>",
        ]
        let longitude = Readable.decimal(position.longitude == 180 ? -180 : position.longitude)
        return "  <wpt lat=\"\(Readable.decimal(position.latitude))\" lon=\"\(longitude)\">\(content.joined())</wpt>\n"
    }
}
