import Foundation
import SatchelBase

/// New values for some of a place's fields. In JSON, null clears a field.
package struct PlaceEdit: Equatable, Sendable {
    package enum Field: String, CaseIterable, CodingKey, Sendable {
        case title, published, latitude, longitude, category, rating, note, address, picture, `private`
    }

    package private(set) var fields: Set<Field>
    private let values: Item

    /// Sets every field that the place has a value for, or with `old`, every field in which the two differ.
    package init(to place: Item, from old: Item = Item(place: "")) throws {
        values = try place.validatedPlace()
        _ = try values.place?.picture.map(PictureID.checked)
        fields = Set(Field.allCases)
        fields = fields.filter { field in limited(to: [field]).applied(to: old) != old }

    }

    var picture: String? { fields.contains(.picture) ? values.place?.picture : nil }

    /// For a check-in, which makes the place.
    func requiringTitle() throws(InvalidField) -> PlaceEdit {
        guard fields.contains(.title) else { throw InvalidField(Message("{field} is missing", ["field": "title"])) }
        return self
    }

    package func limited(to others: Set<Field>) -> PlaceEdit {
        var edit = self
        edit.fields.formIntersection(others)
        return edit
    }

    package func applied(to item: Item) -> Item {
        var item = item
        var place = item.place ?? PlaceDetails()
        let new = values.place
        for field in fields {
            switch field {
            case .title: item.title = values.title
            case .published: item.published = values.published ?? item.published
            case .latitude, .longitude: place.position = new?.position
            case .category: place.category = new?.category
            case .rating: place.rating = new?.rating
            case .note: place.note = new?.note
            case .address: place.address = new?.address
            case .picture: place.picture = new?.picture
            case .private: place.private = new?.private
            }
        }
        item.details = .place(place)
        return item
    }
}

extension PlaceEdit: Codable {
    package init(from decoder: any Decoder) throws {
        let json = try decoder.container(keyedBy: Field.self)
        let text = { (field: Field) in try json.decodeIfPresent(String.self, forKey: field) }
        let number = { (field: Field) in try json.decodeIfPresent(Double.self, forKey: field) }
        var place = PlaceDetails(
            position: try Position.known(latitude: number(.latitude), longitude: number(.longitude)),
            category: try text(.category), rating: try number(.rating), note: try text(.note))
        place.address = try text(.address)
        place.picture = try text(.picture).map(PictureID.checked)
        place.private = try json.decodeIfPresent(Bool.self, forKey: .private) == true ? true : nil
        var item = Item(place: json.contains(.title) ? try text(.title) ?? "" : "Unchanged", place)
        item.published = try text(.published).map { text in
            guard let date = Timestamp.parseISO8601(text)?.wholeSeconds else {
                throw InvalidField(
                    Message("{field} is not a time such as 2026-01-31T08:15:00Z", ["field": "published"]))
            }
            return date
        }
        values = try item.validatedPlace()
        fields = Set(json.allKeys)
        if !fields.isDisjoint(with: [.latitude, .longitude]) { fields.formUnion([.latitude, .longitude]) }
    }

    package func encode(to encoder: any Encoder) throws {
        var json = encoder.container(keyedBy: Field.self)
        let place = values.place
        for field in fields {
            switch field {
            case .title: try json.encode(values.title, forKey: field)
            case .published: try json.encode(values.published, forKey: field)
            case .latitude: try json.encode(place?.latitude, forKey: field)
            case .longitude: try json.encode(place?.longitude, forKey: field)
            case .category: try json.encode(place?.category, forKey: field)
            case .rating: try json.encode(place?.rating, forKey: field)
            case .note: try json.encode(place?.note, forKey: field)
            case .address: try json.encode(place?.address, forKey: field)
            case .picture: try json.encode(place?.picture, forKey: field)
            case .private: try json.encode(place?.private == true, forKey: field)
            }
        }
    }
}
