import SatchelBase

/// The categories that have an icon. Any other text is a category too.
package enum PlaceCategory: String, CaseIterable, Sendable {
    case bar, restaurant, cafe, shop, park, museum, hotel, station

    /// The original app's names are Spanish.
    private static let otherNames: [String: PlaceCategory] = [
        "restaurante": .restaurant, "tienda": .shop, "store": .shop, "pub": .bar, "cafeteria": .cafe, "parque": .park,
        "museo": .museum, "estacion": .station,
    ]

    package init?(named name: String) {
        self.init(rawValue: Self.key(of: name))
    }

    /// What categories are compared by. It is stored, so a change to it needs a migration.
    package static func key(of name: String) -> String {
        let folded = name.folded
        return otherNames[folded]?.rawValue ?? folded
    }
}
