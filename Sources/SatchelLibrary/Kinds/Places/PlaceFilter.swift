import SQLite
import SatchelBase
import SatchelModel

/// Which places to list. Any of these leaves out the other kinds of item.
package struct PlaceFilter: Equatable, Sendable {
    package var person: String?
    package var category: String?
    package var minimumRating: Double?
    package var town, region, country: String?
    /// Orders the list by distance from here, and leaves out places with no position.
    package var centre: Position?
    /// In metres from `centre`.
    package var radius: Double?

    package init() {}

    /// On `place p`. Nil if only the position matters.
    var conditions: SQL? {
        let parts: [SQL?] = [
            person.map { "p.person = \($0)" }, category.map { "p.category = \(PlaceCategory.key(of: $0))" },
            minimumRating.map { "p.rating >= \($0)" }, town.map { "p.town = \($0)" },
            region.map { "p.region = \($0)" }, country.map { "p.country = \($0)" },
        ]
        return parts.compactMap { $0 }.nonEmpty?.joined(separator: " AND ")
    }

    /// Does the same to a list that is not in the library.
    package func apply(to places: [Item]) -> [Item] {
        let key = category.map(PlaceCategory.key)
        let chosen = places.filter { item in
            (person == nil || item.creators.first?.lowercased() == person?.lowercased())
                && (key == nil || item.place?.category.map(PlaceCategory.key) == key)
                && item.place?.rating ?? -1 >= minimumRating ?? -1
        }
        guard centre != nil else { return chosen }
        let distance = { (item: Item) in item.place?.distanceMeters ?? .nan }
        return chosen.map(measuring).filter { distance($0) <= radius ?? .infinity }.sorted {
            distance($0) < distance($1)
        }
    }

    func measuring(_ item: LibraryItem) -> LibraryItem {
        var item = item
        item.metadata = measuring(item.metadata)
        return item
    }

    /// The item with its distance from `centre`.
    func measuring(_ item: Item) -> Item {
        guard let centre, var place = item.place else { return item }
        var item = item
        place.distanceMeters = place.position.map { centre.metres(to: $0).rounded() }
        item.details = .place(place)
        return item
    }
}
