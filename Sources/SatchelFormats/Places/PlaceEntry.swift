import Foundation
import SatchelBase
import SatchelModel

/// A row, waypoint or feature as its file has it. Every format's values are read here, in the same way.
struct PlaceEntry {
    let number: Int
    var tags: [String] = []
    /// Why it cannot be a place, whatever its values.
    var fault: InvalidField?
    /// Whether a place with no name is called after something else that it has.
    var mayBeUnnamed = true
    /// False in what Satchel has exported, where a note is the very text that someone typed.
    var mayHaveHTML = true
    private var values: [PlaceField: String] = [:]

    init(number: Int) {
        self.number = number
    }

    subscript(field: PlaceField) -> String? {
        get { values[field] }
        set { values[field] = newValue?.trimmed.nonEmpty }
    }

    /// Fills the fields that are still empty from values with names, as GeoJSON's properties and KML's data are.
    ///
    /// - Returns: The names of the values that were not used.
    mutating func fill(from named: [(name: String, value: String)], match: (String) -> PlaceField.Match?) -> [String] {
        var unused: [String] = []
        let matched = named.map { (name: $0.name, value: $0.value, match: match($0.name)) }
        for (name, value, match) in matched.sorted(by: { $0.match?.rank ?? .max < $1.match?.rank ?? .max }) {
            let text = value.trimmed
            guard !text.isEmpty else { continue }
            if let match, self[match.field] ?? text == text,
                match.rank < PlaceField.guessRank || DateColumn.isDate(text)
            {
                self[match.field] = text
            } else {
                unused.append(name)
            }
        }
        return unused
    }

    func place(dates: DateColumn) throws(InvalidField) -> Item {
        if let fault { throw fault }
        let link = self[.url].map(WebAddress.init(_:))
        let note = [self[.note], self[.comment]].compactMap { $0 }.map { mayHaveHTML ? PlaceValues.plainText($0) : $0 }
        var details = PlaceDetails(
            position: try position() ?? link.flatMap(MapLink.position) ?? positionInName, category: self[.category],
            rating: try rating(), note: note.withoutRepeats().joined(separator: "\n\n"))
        details.address = self[.address]
        let standIn =
            self[.address] ?? details.position?.description
            ?? link.map { $0["q"]?.replacing("+", with: " ") ?? $0.text }
        guard let title = self[.name] ?? (mayBeUnnamed || link != nil ? standIn : nil) else {
            throw InvalidField(Message("the name is missing"))
        }
        var item = Item(place: title, details)
        let page = link ?? (mayHaveHTML ? self[.note].flatMap(PlaceValues.firstLink) : nil)
        item.url = page?.isHTTP == true ? page?.withoutUserInfo.text : nil
        item.creators = [self[.person] ?? ""]
        item.published = try dates.date(self[.date], time: self[.time])
        let listed = self[.tags].map { $0.split(separator: $0.contains(";") ? ";" : ",").map(String.init) } ?? []
        item.listedTags = (tags + listed).prefix(100).compactMap { Tag($0) }.withoutRepeats().sorted()
        return try item.validatedPlace()
    }

    /// Google Maps names a dropped pin after its position.
    private var positionInName: Position? {
        self[.name].flatMap { $0.contains("°") ? PlaceValues.position($0) : nil }
    }

    private func position() throws(InvalidField) -> Position? {
        if self[.latitude] == nil, let position = self[.position].map(WebAddress.init(_:)).flatMap(MapLink.position) {
            return position
        }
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
