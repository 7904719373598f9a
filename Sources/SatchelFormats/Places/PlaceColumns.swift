import SatchelBase

/// Which column of a table holds which field, by the headings and, where those leave doubt, by the first rows.
struct PlaceColumns {
    /// A Takeout list has these, under headings in the account's language. Older ones have no tags.
    private static let takeoutLayouts: [[PlaceField]] = [
        [.name, .note, .url], [.name, .note, .url, .comment], [.name, .note, .url, .tags, .comment],
    ]
    private static let takeoutLinkColumn = 2

    let headings: [String]
    private(set) var fields: [PlaceField: Int] = [:]
    /// The columns that say which side of the equator or the meridian the latitude or longitude is on.
    private(set) var hemispheres: [PlaceField: Int] = [:]
    /// What headings such as `Longitude (°W)` or `Rating (1-5)` say of their numbers, as it would follow one.
    private var units: [(field: PlaceField, unit: String)] = []
    /// It holds a name in some files and a position in others.
    private let location: Int?
    private let sample: [[String]]
    private var meaningOfO: Hemisphere?

    /// Nil unless these are the headings of a list of places.
    ///
    /// - Parameter sample: Some of the rows below them.
    init?(headings: [String], sample: [[String]]) {
        self.headings = headings
        self.sample = sample
        location = headings.firstIndex { $0.lowercased() == "location" }
        findHemispheres()
        findFields()
        findLinks()
        meaningOfO = findMeaningOfO()
        if fields[.name] == nil, location != fields[.url] { fields[.name] = location }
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
            guard let side = cell(hemispheres[field]), let degrees = entry[field] else { continue }
            let isShared = hemispheres[.latitude] == hemispheres[.longitude]
            entry[field] =
                degrees + " " + (!isShared ? side : String(field == .latitude ? side.prefix(1) : side.suffix(1)))
        }
        for (field, unit) in units where entry[field].flatMap(PlaceValues.number).map({ $0 > 0 }) == true {
            entry[field] = entry[field].map { $0 + unit }
        }
        for field in [PlaceField.longitude, .position] {
            guard let side = meaningOfO, let text = entry[field], text.hasSuffix("O"),
                text.dropLast().last?.isLetter != true
            else { continue }
            entry[field] = text.dropLast() + side.rawValue
        }
        if entry[.latitude] ?? entry[.position] == nil, let text = cell(location), PlaceValues.position(text) != nil {
            entry[.position] = text
        }
        entry.mayBeUnnamed = fields[.name] == nil || entry[.address] ?? entry[.latitude] ?? entry[.position] != nil
        return entry
    }

    private func unit(of field: PlaceField, in heading: String) -> String? {
        if field == .rating {
            return heading.drop { $0 != "(" && $0 != "[" }.split { !$0.isNumber }.last.map { "/" + $0 }
        }
        guard field == .latitude || field == .longitude else { return nil }
        let sides = heading.split { !$0.isLetter }.filter {
            Hemisphere.isSide($0) && Hemisphere($0)?.field ?? .longitude == field
        }
        return sides.count == 1 ? sides.first.map { Hemisphere($0)?.rawValue ?? "O" } : nil
    }

    private var isAboutPlaces: Bool {
        let has = { (wanted: [PlaceField]) in wanted.contains { fields[$0] != nil } }
        let hasHeading = { (name: String) in headings.contains { $0.lowercased() == name } }
        if has([.latitude]), has([.longitude]) { return true }
        if has([.name]), let column = fields[.url], holdsMapLinks(column) { return true }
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
            // A second column of notes is joined to the first, as comments are.
            let field = match.field == .note && fields[.note] != nil ? .comment : match.field
            if fields[field] == nil, isBorneOut { fields[field] = match.index }
        }
        if let layout = takeoutLayout() { fields = Dictionary(uniqueKeysWithValues: zip(layout, 0...)) }
        units = fields.compactMap { field, index in unit(of: field, in: headings[index]).map { (field, $0) } }
    }

    /// The field of each column, if this is a Takeout list and no heading that is understood says otherwise.
    private func takeoutLayout() -> [PlaceField]? {
        // A spreadsheet pads its rows with empty cells, a title above the headings among them.
        let named = headings.prefix { !$0.isEmpty }
        guard var layout = Self.takeoutLayouts.first(where: { $0.count == named.count }),
            headings.dropFirst(named.count).allSatisfy(\.isEmpty),
            values(in: Self.takeoutLinkColumn).contains(where: MapLink.isGoogleMaps),
            !headings[Self.takeoutLinkColumn].contains("/")
        else { return nil }

        // The links name their places, which shows where the names are if they have been moved.
        let nameColumn = layout.indices.max { linkedNameCount(in: $0) < linkedNameCount(in: $1) }
        layout.swapAt(0, nameColumn ?? 0)
        let agreesWithHeadings = fields.allSatisfy { field, column in
            layout[column] == field || Set([field, layout[column]]).isSubset(of: [.note, .comment])
        }
        return agreesWithHeadings ? layout : nil
    }

    /// How many of a Takeout list's first rows have in this column the name that their link has.
    private func linkedNameCount(in column: Int) -> Int {
        sample.count { row in
            guard row.indices.contains(column), row.indices.contains(Self.takeoutLinkColumn) else { return false }
            return MapLink.name(in: WebAddress(row[Self.takeoutLinkColumn])) == row[column]
        }
    }

    private mutating func findLinks() {
        guard fields[.url] == nil else { return }
        let free = headings.indices.prefix(500).filter { !fields.values.contains($0) }
        fields[.url] = free.first(where: holdsMapLinks)
    }

    private func holdsMapLinks(_ column: Int) -> Bool {
        values(in: column).prefix(10).contains {
            MapLink.isGoogleMaps($0) || MapLink.position(in: WebAddress($0)) != nil
        }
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
        let quadrants: Set = ["NE", "NW", "SE", "SW"]
        let shared = headings.indices.prefix(500).first { index in
            PlaceField.letters(of: headings[index]).hasPrefix("hemi")
                && values(in: index).allSatisfy(quadrants.contains)
        }
        if let shared, hemispheres.isEmpty { hemispheres = [.latitude: shared, .longitude: shared] }
    }

    private static func namesHemisphere(_ heading: String) -> Bool {
        let word = heading.filter(\.isLetter).folded
        return ["ns", "sn", "nz", "ew", "we", "eo", "oe", "ow", "wo", "lo", "northsouth", "eastwest"].contains(word)
            || ["hemi", "lat", "lon", "lng"].contains(where: word.contains)
    }

    /// `O` is whichever side a column's heading or its other rows leave for it, else what the table's language says.
    private func findMeaningOfO() -> Hemisphere? {
        let words = hemispheres[.longitude].map {
            headings[$0].split { !$0.isLetter }.map(String.init) + values(in: $0)
        }
        let others = Set((words ?? []).compactMap(Hemisphere.init)).intersection([.east, .west])
        return others == [.east] ? .west : others == [.west] ? .east : Hemisphere.meaningOfO(under: headings)
    }
}
