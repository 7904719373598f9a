import HTML
import SatchelBase
import SatchelModel

/// The pieces that a place's row and its page are made from.
extension Item {
    /// The symbol of its category.
    var icon: String { place?.category.flatMap(PlaceCategory.init(named:))?.rawValue ?? "pin" }

    var whoAndWhen: HTML {
        // A file's bare date would be the day before in the Americas.
        let isBareDate = place?.imported == true && published?.timeIntervalSince1970.remainder(dividingBy: 86_400) == 0
        let when = published.map { date -> HTML in isBareDate ? .text(Readable.day(date)) : "\(moment: date)" }
        return .facts(.text(who), when, .text(place?.private == true ? t("Private") : nil))
    }

    private var who: String {
        let person = creators.first ?? t("Someone")
        if place?.imported == true { return t("Saved by {person}", ["person": person]) }
        return place?.anonymous == true ? t("{person} (visitor)", ["person": person]) : person
    }
}

extension LibraryItem {
    /// The picture's id makes a new photo a new address.
    var photoLink: Link? {
        metadata.place?.picture.map { Link.api("items", id, "artwork").with("picture", $0) }
    }

    var placeFacts: HTML {
        let place = metadata.place
        let distance = place?.distanceMeters.map { metres -> HTML in
            "<span data-metres='\(Int(metres.rounded()))'>\(Quantity.distance(metres: metres))</span>"
        }
        return .facts(
            distance, .text(place?.category.map(PlaceCategory.title(of:))),
            .text(place?.townLabel), .text(place?.ratingLabel), AnyItem.kept(self).tagList)
    }
}

extension PlaceDetails {
    var townLabel: String? {
        town.map { nearTown == true ? t("Near {town}", ["town": $0]) : $0 }
    }

    /// The original app has no control for a rating, and sends 0.
    var ratingLabel: String? {
        guard let rating, rating > 0 else { return nil }
        return t("{rating}/10", ["rating": Quantity.decimal(rating)])
    }
}

extension PlaceCategory {
    /// A category that someone typed is their own text, and is not translated.
    static func title(of name: String) -> String { PlaceCategory(rawValue: name)?.title ?? name.capitalizedFirst }

    var title: String {
        switch self {
        case .bar: t("Bar", context: "category")
        case .restaurant: t("Restaurant", context: "category")
        case .cafe: t("Cafe", context: "category")
        case .shop: t("Shop", context: "category")
        case .park: t("Park", context: "category")
        case .museum: t("Museum", context: "category")
        case .hotel: t("Hotel", context: "category")
        case .station: t("Station", context: "category")
        }
    }
}
