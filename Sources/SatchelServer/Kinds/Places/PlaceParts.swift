import HTML
import SatchelBase
import SatchelModel

/// The pieces that a place's row and its page are made from.
extension Item {
    /// The symbol of its category.
    var icon: String { place?.category.flatMap(PlaceCategory.init(named:))?.rawValue ?? "pin" }

    var whoAndWhen: HTML {
        let person = creators.first ?? "Someone"
        let who =
            place?.imported == true ? "Saved by \(person)" : place?.anonymous == true ? "\(person) (visitor)" : person
        // A file's bare date would be the day before in the Americas.
        let isBareDate = place?.imported == true && published?.timeIntervalSince1970.remainder(dividingBy: 86_400) == 0
        let when = published.map { date -> HTML in isBareDate ? .text(Readable.day(date)) : "\(moment: date)" }
        return .facts(.text(who), when, place?.private == true ? "Private" : nil)
    }
}

extension LibraryItem {
    /// The picture's id makes a new photo a new address.
    var photoLink: Link? {
        metadata.place?.picture.map { Link.api("items", id, "artwork").with("picture", $0) }
    }

    /// The original app has no control for a rating, and sends 0.
    var placeFacts: HTML {
        let place = metadata.place
        return .facts(
            .text(place?.distanceMeters.map(Readable.distance)), .text(place?.category?.capitalizedFirst),
            place?.rating.flatMap { $0 > 0 ? "\(Readable.decimal($0))/10" : nil }, AnyItem.kept(self).tagList)
    }
}
