import SatchelBase

/// What only a place has. Its person is the item's one creator.
package struct PlaceDetails: Hashable, Codable, Sendable {
    package private(set) var latitude: Double?
    package private(set) var longitude: Double?
    package var category: String?
    package var rating: Double?
    package var note: String?
    package var address: String?
    /// The town that it is in or near, and where that is. The server works these out from its position.
    package var town, region, country: String?
    /// It is well outside its town.
    package var nearTown: Bool?
    /// The id of a picture.
    package var picture: String?
    package var `private`: Bool?
    /// It came from a file, so nobody need have been there.
    package var imported: Bool?
    /// It was posted without signing in, so its person's name is only a claim.
    package var anonymous: Bool?
    /// From the point that a list was asked for.
    package var distanceMeters: Double?

    package init(position: Position? = nil, category: String? = nil, rating: Double? = nil, note: String? = nil) {
        (self.category, self.rating, self.note) = (category, rating, note)
        self.position = position
    }

    /// Such as `Sintra, Lisbon, Portugal`. A name is not said twice.
    package var locality: String? {
        [town, region, country].compactMap(\.self).withoutRepeats().joined(separator: ", ").nonEmpty
    }

    package var position: Position? {
        get { try? Position.known(latitude: latitude, longitude: longitude) }
        set { (latitude, longitude) = (newValue?.latitude, newValue?.longitude) }
    }
}

extension Item {
    package var place: PlaceDetails? {
        if case .place(let details) = details { details } else { nil }
    }

    package init(place title: String, _ place: PlaceDetails = PlaceDetails()) {
        self.init(kind: .place, title: title)
        details = .place(place)
    }

    /// The place with its texts trimmed, unless one of its values makes no sense.
    package func validatedPlace() throws(InvalidField) -> Item {
        func text(_ value: String?, _ field: String, limit: Int) throws(InvalidField) -> String? {
            let text = value?.trimmed.nonEmpty
            guard text?.unicodeScalars.count ?? 0 <= limit else {
                throw InvalidField(
                    Message("{field} is too long (the limit is {limit} characters)", ["field": field, "limit": limit]))
            }
            return text
        }
        var (item, place) = (self, place ?? PlaceDetails())
        guard let title = try text(title, "title", limit: 500) else {
            throw InvalidField(Message("{field} must not be blank", ["field": "title"]))
        }
        if let rating = place.rating, !(0...10).contains(rating) {
            throw InvalidField(
                Message("{field} is from 0 to 10, not {value}", ["field": "rating", "value": String(rating)]))
        }
        place.category = try text(place.category, "category", limit: 100)
        place.address = try text(place.address, "address", limit: 1000)
        place.note = try text(place.note, "note", limit: 20_000)
        item.url = try text(url, "url", limit: 4000)
        let person = creators.first.map { String($0.unicodeScalars.filter { $0.value >= 0x20 }) }
        item.creators = try text(person, "person", limit: 100).map { [$0] } ?? []
        (item.title, item.details) = (title, .place(place))
        return item
    }
}
