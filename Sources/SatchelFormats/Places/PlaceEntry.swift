import Foundation
import SatchelBase
import SatchelModel

/// A row, waypoint or feature as its file has it. Every format's values are read here, in the same way.
struct PlaceEntry {
    enum Field: CaseIterable {
        case name, latitude, longitude, position, category, rating, stars, date, time, note, comment, address, url
        case tags, person

        /// Without case, accents or punctuation, the likeliest first. Takeout's are in the account's language.
        private var headings: String {
            switch self {
            case .name:
                "name title placename place venue venuename locationname businessname nombre titulo lugar titel titre "
                    + "nom nome titolo naam label"
            case .latitude: "latitude lat latitud latitudine breitengrad breite y"
            case .longitude: "longitude lon lng long longitud longitudine langengrad lange x"
            case .position: "coordinates coords position latlon latlng latlong gps wkt coordenadas koordinaten"
            case .category: "category categoria kategorie categorie type amenity"
            case .rating: "rating calificacion bewertung score"
            case .stars: "fivestarratingpublished starrating"
            case .date: "date published datetime timestamp fechacreacion fecha datum created createdat visited when"
            case .time: "time hora uhrzeit zeit"
            case .note: "note notes description desc nota notas notiz descripcion beschreibung reviewtextpublished"
            case .comment: "comment comments comentario kommentar commentaire reviewcomment"
            case .address: "address direccion adresse"
            case .url: "url googlemapsurl link website"
            case .tags: "tags etiquetas"
            case .person: "person user usuario"
            }
        }

        private static let byHeading = Dictionary(
            allCases.flatMap { field in
                field.headings.split(separator: " ").enumerated().map { (String($1), (field, $0)) }
            }
        ) { first, _ in first }

        /// The field that a heading such as `Latitude (°N)` stands for. A lower rank is a surer match.
        static func named(_ heading: String) -> (field: Field, rank: Int)? {
            guard heading.utf8.count <= 100 else { return nil }
            let word = heading.prefix { $0 != "(" && $0 != "[" }.filter(\.isLetter).folded
            if let exact = byHeading[word] { return exact }
            let (isNorth, isEast) = (word.contains("latitud"), word.contains("longitud"))
            return isNorth || isEast ? (isNorth && isEast ? .position : isNorth ? .latitude : .longitude, 100) : nil
        }
    }

    let number: Int
    var tags: [String] = []
    /// Why it cannot be a place, whatever its values.
    var fault: InvalidField?
    /// Whether a place with no name is called after something else that it has.
    var mayBeUnnamed = true
    private var values: [Field: String] = [:]

    init(number: Int) {
        self.number = number
    }

    subscript(field: Field) -> String? {
        get { values[field] }
        set { values[field] = newValue?.trimmed.nonEmpty }
    }

    func place(dates: DateColumn) throws(InvalidField) -> Item {
        if let fault { throw fault }
        let link = self[.url].map(WebAddress.init(_:))
        let note = [self[.note], self[.comment]].compactMap { $0 }.withoutRepeats().joined(separator: "\n\n")
        var details = PlaceDetails(
            position: try position() ?? link.flatMap(PlaceValues.position(in:)), category: self[.category],
            rating: try rating(), note: note)
        details.address = self[.address]
        let standIn =
            self[.address] ?? details.position?.description
            ?? link.map { $0["q"]?.replacing("+", with: " ") ?? $0.text }
        guard let title = self[.name] ?? (mayBeUnnamed || link != nil ? standIn : nil) else {
            throw InvalidField(Message("the name is missing"))
        }
        var item = Item(place: title, details)
        (item.url, item.creators) = (link?.isHTTP == true ? link?.withoutUserInfo.text : nil, [self[.person] ?? ""])
        item.published = try dates.date(self[.date], time: self[.time])
        let listed = self[.tags].map { $0.split(separator: $0.contains(";") ? ";" : ",").map(String.init) } ?? []
        item.listedTags = (tags + listed).prefix(100).compactMap { Tag($0) }.withoutRepeats().sorted()
        return try item.validatedPlace()
    }

    private func position() throws(InvalidField) -> Position? {
        let pair = try self[.position].map(PlaceValues.pair(in:))
        return try Position.known(
            latitude: PlaceValues.degrees(self[.latitude] ?? pair?.latitude, of: "latitude", sides: "NS"),
            longitude: PlaceValues.degrees(self[.longitude] ?? pair?.longitude, of: "longitude", sides: "EW"))
    }

    private func rating() throws(InvalidField) -> Double? {
        if let text = self[.rating] { return try PlaceValues.rating(text) }
        return self[.stars].flatMap(PlaceValues.number).flatMap { $0 > 0 ? $0 * 2 : nil }
    }
}
