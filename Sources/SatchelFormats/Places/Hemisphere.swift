import SatchelBase

/// A side of the equator or of the prime meridian, as the main European languages write it.
enum Hemisphere: String, CaseIterable {
    case north = "N"
    case south = "S"
    case east = "E"
    case west = "W"

    /// Nil for a bare `O`, which is east in German and Dutch but west in French, Spanish, Italian and Portuguese.
    init?(_ word: some StringProtocol) {
        let folded = String(word).folded[...]
        guard let side = Self.allCases.first(where: { $0.spellings.split(separator: " ").contains(folded) }) else {
            return nil
        }
        self = side
    }

    static func isSide(_ word: some StringProtocol) -> Bool { Hemisphere(word) != nil || word.lowercased() == "o" }

    /// What `O` stands for in a table with these headings. Nil if they do not show its language.
    static func meaningOfO(under headings: [String]) -> Hemisphere? {
        let words = Set(headings.map(PlaceField.letters))
        let isGermanic = !words.isDisjoint(with: [
            "lange", "langengrad", "laengengrad", "lengtegraad", "lengte", "naam",
        ])
        let isRomance = !words.isDisjoint(with: ["longitud", "longitudine", "nombre", "nom", "nome", "lieu", "lugar"])
        return isGermanic == isRomance ? nil : isGermanic ? .east : .west
    }

    var field: PlaceField { self == .north || self == .south ? .latitude : .longitude }

    private var spellings: String {
        switch self {
        case .north: "n north nord norte noord"
        case .south: "s south sud sur sul zuid z"
        case .east: "e east est este leste l ost oost"
        case .west: "w west ouest oeste ovest"
        }
    }

    /// `16.25 WEST` as `16.25 W`.
    static func abbreviating(_ degrees: String) -> String {
        let word = String(degrees.reversed().prefix { $0.isLetter && $0 != "º" }.reversed())
        return Hemisphere(word).map { degrees.dropLast(word.count) + $0.rawValue } ?? degrees
    }
}
