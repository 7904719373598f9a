import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Typed values from a query or a body. A bad one is refused by name.
extension Fields {
    func required(_ name: String) throws -> String {
        guard let value = self[name] else {
            throw Problem(.invalidValue, Message("{field} is missing", ["field": name]))
        }
        return value
    }

    func number(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        try self[name].map { text in
            guard let number = Int(text), range.contains(number) else {
                let message =
                    range.upperBound == .max
                    ? Message("{name} takes a whole number from {min} up", ["name": name, "min": range.lowerBound])
                    : Message(
                        "{name} takes a whole number from {min} to {max}",
                        ["name": name, "min": range.lowerBound, "max": range.upperBound])
                throw Problem(.invalidValue, message)
            }
            return number
        }
    }

    func decimal(_ name: String, in range: ClosedRange<Double>) throws -> Double? {
        try self[name].map { text in
            guard let number = Double(text), range.contains(number) else {
                throw Problem(
                    .invalidValue,
                    Message(
                        "{name} takes a number from {min} to {max}",
                        ["name": name, "min": Int(range.lowerBound), "max": Int(range.upperBound)]))
            }
            return number
        }
    }

    func position(_ name: String) throws -> Position? {
        guard let text = self[name] else { return nil }
        do { return try Position(text) } catch { throw error.about(name) }
    }

    func placeFilter() throws -> PlaceFilter {
        var filter = PlaceFilter()
        (filter.person, filter.category) = (self["person"], self["category"])
        (filter.minimumRating, filter.centre) = (try decimal("minRating", in: 0...10), try position("near"))
        filter.town = self["town"]
        filter.region = self["region"]
        filter.country = self["country"]
        guard self["within"] == nil || filter.centre != nil else {
            throw Problem(.invalidValue, Message("within needs near"))
        }
        filter.radius = self["within"] == "any" ? nil : try decimal("within", in: 0...50_000_000)
        return filter
    }

    func choice<Choice: RawRepresentable<String> & CaseIterable>(_ name: String) throws -> Choice? {
        try choice(name, among: Choice.allCases.map(\.rawValue)).flatMap(Choice.init)
    }

    func flag(_ name: String) throws -> Bool? {
        try choice(name, among: ["true", "false"]).map { $0 == "true" }
    }

    private func choice(_ name: String, among choices: [String]) throws -> String? {
        guard let text = self[name] else { return nil }
        guard choices.contains(text) else {
            let list = choices.joined(separator: ", ")
            throw Problem(.invalidValue, Message("{name} is one of {choices}", ["name": name, "choices": list]))
        }
        return text
    }

    func source() throws -> Source {
        try Source(link: required("url"), username: self["username"], password: self["password"])
    }

    func searchRequest(limit: Int) throws -> SearchRequest {
        var request = SearchRequest(self["q"] ?? "", limit: limit)
        request.cursor = self["cursor"]
        request.isOnlyHeard = try flag("heard") ?? false
        request.includesChannels = try flag("channels") ?? false
        for filter in SearchFilter.all {
            request.filters[filter.name] = try choice(filter.name, among: filter.acceptedValues)
        }
        return request
    }

    func playlist() throws -> ListID? {
        try self["playlist"].map { try ListID(playlist: $0) }
    }

    /// From `tagged`, and from `length`, which is as `600-1800` and may lack either end.
    private func episodeRule() throws -> EpisodeRule? {
        var rule = EpisodeRule()
        rule.tags = try self["tagged"].map { [try Tag(validating: $0)] } ?? []
        if let length = self["length"] {
            guard let bounds = length.wholeMatch(of: /([0-9]{1,6})?-([0-9]{1,6})?/) else {
                throw Problem(.invalidValue, Message("length is a range of seconds, such as 600-1800"))
            }
            rule.minSeconds = bounds.1.flatMap { Int($0) }
            rule.maxSeconds = bounds.2.flatMap { Int($0) }
        }
        return rule == EpisodeRule() ? nil : rule
    }

    func itemQuery() throws -> ItemQuery {
        var query = ItemQuery(
            kind: try choice("kind"), tag: try self["tag"].map(Tag.init(validating:)), parent: self["parent"],
            text: self["q"]?.trimmed.nonEmpty, shelf: try choice("shelf"), filter: try choice("filter"),
            limit: try number("limit", in: 1...Int.max) ?? 50)
        query.order = try choice("order") ?? .newest
        query.id = self["id"]
        query.playlist = try playlist()
        query.rule = try episodeRule()
        query.named = self["named"]
        query.hasSummaries = try flag("summaries") ?? false
        query.after = self["after"]
        query.cursor = self["cursor"]
        query.isPlayable = try flag("playable") ?? false
        query.places = try placeFilter()
        for facet in Facet.filters { query.books.names[facet] = self[facet.rawValue] }
        // Without a kind, a rating is a place's.
        if query.kind?.isShelved == true {
            query.books.minimumRating = exchange(&query.places.minimumRating, with: nil)
        }
        return query
    }
}
