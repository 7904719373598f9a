import Foundation
import SatchelBase
import SatchelModel

/// Places as the points of a GeoJSON file, Google Takeout's saved places and reviews among them.
enum GeoJSON {
    private static let encoder = JSONEncoder.satchel()

    /// Nil if the JSON is something else.
    static func read(_ json: ArraySlice<UInt8>) throws(FeedError) -> PlaceList? {
        guard json.index(after: #""FeatureCollection""#) ?? json.index(after: #""Feature""#) != nil else { return nil }
        let document: Document
        do { document = try JSONDecoder().decode(Document.self, from: Data(json)) } catch {
            guard json.index(after: #""geometry""#) != nil else { return nil }
            throw error as? FeedError ?? .malformed(Message("it is not valid JSON, or it is cut off"))
        }
        guard let entries = document.entries else { return nil }
        var list = try PlaceList(entries) { Message("feature {number}", ["number": $0]) }
        list.title = document.name
        list.unreadFields = document.unread.sorted()
        return list
    }

    static func feature(for item: Item) throws -> String {
        struct Written: Encodable {
            let name: String
            let category, note, address, url, person: String?
            let rating: Double?
            let date: Date?
            let tags: [Tag]?
        }
        let place = item.place ?? PlaceDetails()
        let properties = Written(
            name: item.title, category: place.category, note: place.note, address: place.address, url: item.url,
            person: item.creators.first, rating: place.rating, date: item.published, tags: item.listedTags.nonEmpty)
        let point = place.position.map { #"{"type":"Point","coordinates":[\#($0.longitude),\#($0.latitude)]}"# }
        let text = String(decoding: try encoder.encode(properties), as: UTF8.self)
        return #"{"type":"Feature","geometry":\#(point ?? "null"),"properties":\#(text)}"#
    }
}

/// A collection, one feature, or a bare array of them.
private struct Document: Decodable {
    var name: String?
    /// Nil if it is none of these.
    var entries: [PlaceEntry]?
    /// The names of the properties that were not understood.
    var unread: Set<String> = []
    private var matches: [String: PlaceField.Match?] = [:]

    init(from decoder: any Decoder) throws {
        let fields = try? JSONFields(from: decoder)
        let features: [Lenient<JSONFields>]?
        switch fields?.text("type") {
        case "FeatureCollection": (features, name) = (fields?.optional("features") ?? [], fields?.text("name"))
        case "Feature": features = [Lenient(from: decoder)]
        default: features = try? [Lenient<JSONFields>](from: decoder)
        }
        guard fields != nil || features?.first?.value?.text("type") == "Feature" else { return }
        guard features?.count ?? 0 <= PlaceList.limit else { throw FeedError.tooMany(.places, limit: PlaceList.limit) }
        entries = features?.enumerated().map { index, feature in entry(index + 1, feature.value) }
    }

    private mutating func match(_ name: String) -> PlaceField.Match? {
        if let known = matches[name] { return known }
        matches[name] = .some(PlaceField.named(name))
        return PlaceField.named(name)
    }

    private mutating func entry(_ number: Int, _ feature: JSONFields?) -> PlaceEntry {
        var entry = PlaceEntry(number: number)
        let properties = feature?["properties"]
        // Takeout has the name and address one level down.
        for fields in [properties, properties?["location"] ?? properties?["Location"]].compactMap({ $0 }) {
            let values = fields.names.sorted().compactMap { name in
                (fields.optional(name) as TextOrNumber?)?.text.map { (name: name, value: $0) }
            }
            let unused = entry.fill(from: values) { match($0) }
            unread.formUnion(unused)
        }
        entry.tags = properties?.optional("tags") ?? []
        // Satchel's export names the person beside each note.
        entry.mayHaveHTML = properties?.text("person") == nil
        if properties?.text("google_maps_url") != nil { entry[.comment] = nil }
        guard let geometry = feature?["geometry"] else { return entry }
        let numbers = (geometry.optional("coordinates") as [TextOrNumber]?)?.compactMap(\.text) ?? []
        if let type = geometry.text("type"), type.lowercased() != "point" {
            entry.fault = InvalidField(Message("it is a {type}, not a point", ["type": type.prefix(40)]))
        } else if !numbers.isEmpty {
            (entry[.longitude], entry[.latitude], entry[.position]) = (numbers.first, numbers.dropFirst().first, nil)
        }
        return entry
    }
}
