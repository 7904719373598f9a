import SatchelBase

/// Which column of a table holds which field, by the headings and, where those leave doubt, by the first rows.
struct PlaceColumns {
    /// A Takeout list has these, under headings in the account's language. Older ones have no tags.
    private static let takeoutLayouts: [[PlaceField]] = [
        [.name, .note, .url], [.name, .note, .url, .comment], [.name, .note, .url, .tags, .comment],
    ]

    let headings: [String]
    private(set) var fields: [PlaceField: Int] = [:]
    /// The columns that say which side of the equator or the meridian the latitude or longitude is on.
    private(set) var hemispheres: [PlaceField: Int] = [:]
    /// What headings such as `Longitude (°W)` or `Rating (1-5)` say of their numbers, as it would follow one.
    private var units: [(field: PlaceField, unit: String)] = []
    /// It holds a name in some files and a position in others.
    private let location: Int?
    private let sample: [[String]]

    /// Nil unless these are the headings of a list of places.
    ///
    /// - Parameter sample: Some of the rows below them.
    init?(headings: [String], sample: [[String]]) {
        self.headings = headings
        self.sample = sample
        location = headings.firstIndex { $0.lowercased() == "location" }
        findHemispheres()
        findFields()
        if fields[.name] == nil { fields[.name] = location }
        guard isAboutPlaces else { return nil }
    }

    /// The columns that nothing is read from.
    var unread: [Int] {
        let read = Set(fields.values).union(hemispheres.values)
        let holdsPositions = location.flatMap { values(in: $0).first }.flatMap(PlaceValues.position) != nil
        return headings.indices.filter { !read.contains($0) && !($0 == location && holdsPositions) }
    }

    func entry(for row: CSV.Row) -> PlaceEntry {
        let cell = { (index: Int?) in index.flatMap { row.cells.dropFirst($0).first?.nonEmpty } }
        var entry = PlaceEntry(number: row.number)
        for (field, index) in fields { entry[field] = cell(index).map(CSV.text) }
        for field in [PlaceField.latitude, .longitude] {
            guard let index = hemispheres[field], let side = cell(index), let degrees = entry[field] else { continue }
            entry[field] = degrees + " " + (hemisphere(side, in: index)?.rawValue ?? side)
        }
        for (field, unit) in units where entry[field].flatMap(PlaceValues.number).map({ $0 > 0 }) == true {
            entry[field] = entry[field].map { $0 + unit }
        }
        if entry[.latitude] ?? entry[.position] == nil, let text = cell(location), PlaceValues.position(text) != nil {
            entry[.position] = text
        }
        entry.mayBeUnnamed = fields[.name] == nil || entry[.address] ?? entry[.latitude] ?? entry[.position] != nil
        return entry
    }

    private func unit(of field: PlaceField, in heading: String) -> String? {
        let remark = heading.drop { $0 != "(" && $0 != "[" }
        if field == .rating { return remark.split { !$0.isNumber }.last.map { "/" + $0 } }
        let sides = remark.split { !$0.isLetter }.compactMap(Hemisphere.init).filter { $0.field == field }
        return sides.count == 1 ? sides.first?.rawValue : nil
    }

    private var isAboutPlaces: Bool {
        let has = { (wanted: [PlaceField]) in wanted.contains { fields[$0] != nil } }
        let hasHeading = { (name: String) in headings.contains { $0.lowercased() == name } }
        if has([.latitude]), has([.longitude]) { return true }
        guard has([.name]) else { return has([.position]) && fields.count > 1 }
        // Lists of books and films have a title, a rating and a date too.
        return has([.latitude, .longitude, .position, .address]) || location != nil || has([.note]) && has([.url])
            || has([.category, .rating, .note, .date]) && !hasHeading("title")
    }

    private func values(in column: Int) -> [String] {
        sample.compactMap { $0.dropFirst(column).first?.nonEmpty }.filter { !PlaceValues.isBlank($0) }
    }

    private mutating func findFields() {
        let matches = headings.prefix(500).enumerated().compactMap { index, heading in
            PlaceField.named(heading).map { (field: $0.field, rank: $0.rank, index: index) }
        }
        for match in matches.sorted(by: { $0.rank < $1.rank }) where !hemispheres.values.contains(match.index) {
            let isBorneOut =
                match.rank < PlaceField.guessRank || values(in: match.index).contains(where: DateColumn.isDate)
            if fields[match.field] == nil, isBorneOut { fields[match.field] = match.index }
        }
        if let layout = Self.takeoutLayouts.first(where: { $0.count == headings.count }),
            values(in: 2).contains(where: MapLink.isGoogleMaps),
            !headings[2].contains("/"),
            fields.allSatisfy({ layout[$0.value] == $0.key || [.note, .comment].contains($0.key) })
        {
            fields = Dictionary(uniqueKeysWithValues: zip(layout, 0...))
        }
        units = fields.compactMap { field, index in unit(of: field, in: headings[index]).map { (field, $0) } }
    }

    /// A column of nothing but `N` may mean "no", so it needs a telling heading or a partner.
    private mutating func findHemispheres() {
        var found: [PlaceField: (index: Int, isNamed: Bool)] = [:]
        for index in headings.indices.prefix(500) {
            let sides = Set(values(in: index).map { $0.lowercased() == "o" ? .longitude : Hemisphere($0)?.field })
            guard sides.count == 1, case let field?? = sides.first, found[field]?.isNamed != true else { continue }
            let isNamed = Self.namesHemisphere(headings[index])
            if isNamed || found[field] == nil { found[field] = (index, isNamed) }
        }
        hemispheres = found.filter { $0.value.isNamed || found.count == 2 }.mapValues(\.index)
    }

    private static func namesHemisphere(_ heading: String) -> Bool {
        let word = heading.filter(\.isLetter).folded
        return ["ns", "sn", "nz", "ew", "we", "eo", "oe", "ow", "wo", "lo", "northsouth", "eastwest"].contains(word)
            || ["hemi", "lat", "lon", "lng"].contains(where: word.contains)
    }

    /// `O` is whichever side the heading or the other rows leave for it.
    private func hemisphere(_ word: String, in column: Int) -> Hemisphere? {
        guard word.lowercased() == "o" else { return Hemisphere(word) }
        let named = headings[column].split { !$0.isLetter }.map(String.init) + values(in: column)
        let others = Set(named.compactMap(Hemisphere.init)).intersection([.east, .west])
        return others == [.east] ? .west : others == [.west] ? .east : nil
    }
}
