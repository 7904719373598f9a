import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

extension Checkin {
    private static let fieldNames = [
        "title": "nombre", "person": "usuario", "category": "categoria", "rating": "calificacion",
        "latitude": "latitud", "longitude": "longitud",
    ]

    package init(_ place: Item) {
        self.init(
            name: place.title, user: place.creators.first, category: place.place?.category, rating: place.place?.rating,
            latitude: place.place?.latitude, longitude: place.place?.longitude, date: place.published)
    }

    /// As far as it makes sense.
    package var item: Item {
        let position = try? Position.known(latitude: latitude, longitude: longitude)
        var item = Item(
            place: name.trimmed.nonEmpty ?? "Unnamed",
            PlaceDetails(position: position, category: category?.trimmed.nonEmpty, rating: rating))
        (item.guid, item.published) = (id.map(String.init), date)
        item.creators = user?.trimmed.nonEmpty.map { [$0] } ?? []
        return item
    }

    /// Throws with the protocol's name for the field that makes no sense.
    package func validatedItem() throws(InvalidField) -> Item {
        var place = item
        (place.title, place.guid) = (name, nil)
        do {
            _ = try Position.known(latitude: latitude, longitude: longitude)
            return try place.validatedPlace()
        } catch {
            throw error.renamingField { Self.fieldNames[$0] ?? $0 }
        }
    }
}
