import Foundation
import SatchelBase
import SatchelModel

/// Check-ins from Swarm, as its data export has them or as Foursquare's API gave them.
enum Swarm {
    private struct Document: Decodable {
        var entries: [PlaceEntry]?
        var unread: [String] = []

        init(from decoder: any Decoder) {
            let top = try? JSONFields(from: decoder)
            let holder = top?["response"]?["checkins"] ?? top?["checkins"] ?? top
            let listed: [Lenient<JSONFields>]? = holder?.optional("items") ?? (try? .init(from: decoder))
            let checkins = listed?.map(\.value) ?? []
            guard checkins.contains(where: Swarm.isCheckin) else { return }
            entries = checkins.enumerated().map { Swarm.entry($0.offset + 1, $0.element) }
            unread = ["comments", "photos", "with"].filter { name in
                checkins.contains { checkin in
                    let listed: [JSONFields]? = checkin?.optional(name)
                    return listed?.count ?? checkin?[name]?.count("count") ?? 0 > 0
                }
            }
        }
    }

    /// Nil if the JSON is something else.
    static func read(_ json: ArraySlice<UInt8>) throws(FeedError) -> PlaceList? {
        let has = { (name: String) in json.index(after: "\"\(name)\"") != nil }
        guard has("createdAt"), has("venue") || has("checkin") else { return nil }
        guard let document = try? JSONDecoder().decode(Document.self, from: Data(json)) else {
            throw .malformed(Message("it is not valid JSON, or it is cut off"))
        }
        guard let entries = document.entries else { return nil }
        var list = try PlaceList(entries) { Message("check-in {number}", ["number": $0]) }
        list.unreadFields = document.unread
        return list
    }

    /// Swarm's tips and photos have a venue and a time too.
    private static func isCheckin(_ fields: JSONFields?) -> Bool {
        guard let fields, fields.names.contains("createdAt") else { return false }
        if let type = fields.text("type") { return ["checkin", "venueless", "shout"].contains(type) }
        return fields["venue"] != nil && fields.text("text") == nil && fields.text("suffix") == nil
    }

    private static func entry(_ number: Int, _ checkin: JSONFields?) -> PlaceEntry {
        let venue = checkin?["venue"]
        let location = venue?["location"] ?? checkin?["location"]
        let value = { (fields: JSONFields?, name: String) in (fields?.optional(name) as TextOrNumber?)?.text }
        let point = value(checkin, "lat") == nil ? location : checkin
        let addressLines: [String]? = location?.optional("formattedAddress")
        let categories: [JSONFields]? = venue?.optional("categories")

        var entry = PlaceEntry(number: number)
        entry[.name] = venue?.text("name") ?? location?.text("name")
        entry[.latitude] = value(point, "lat")
        entry[.longitude] = value(point, "lng")
        // In UTC, as text or as seconds. `timeZoneOffset` says only what the local clock showed.
        entry[.date] = value(checkin, "createdAt")
        entry[.note] = checkin?.text("shout")
        entry[.url] = venue?.text("url")
        entry[.address] = addressLines?.joined(separator: ", ") ?? location?.text("address")
        entry[.category] = categories?.first?.text("name")
        entry.mayHaveHTML = false
        return entry
    }
}
