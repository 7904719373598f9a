import HTTPServer
import SatchelKit
import SatchelLibrary

/// Typed values from a query or a body. A bad one is refused by name.
extension Fields {
    func required(_ name: String) throws -> String {
        guard let value = self[name] else { throw Problem(422, "\(name) is missing") }
        return value
    }

    func number(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        try self[name].map { text in
            guard let number = Int(text), range.contains(number) else {
                let end = range.upperBound == .max ? "up" : "to \(range.upperBound)"
                throw Problem(422, "\(name) takes a whole number from \(range.lowerBound) \(end)")
            }
            return number
        }
    }

    func choice<Choice: RawRepresentable<String> & CaseIterable>(_ name: String) throws -> Choice? {
        try self[name].map { text in
            guard let choice = Choice(rawValue: text) else {
                throw Problem(422, "\(name) is one of \(Choice.allCases.map(\.rawValue).joined(separator: ", "))")
            }
            return choice
        }
    }

    /// A feed's `url`, with its `username` and `password` if it has them.
    func source() throws -> Source {
        try Source(link: required("url"), username: self["username"], password: self["password"])
    }

    func searchRequest(limit: Int) throws -> SearchRequest {
        var request = SearchRequest(self["q"] ?? "", limit: limit)
        (request.cursor, request.orientation, request.color) = try (
            self["cursor"], choice("orientation"), choice("color")
        )
        return request
    }

    func itemQuery() throws -> ItemQuery {
        var query = ItemQuery(
            kind: try choice("kind"), tag: try self["tag"].map(Tag.init(validating:)), parent: self["parent"],
            text: self["q"]?.trimmed.nonEmpty, shelf: try choice("shelf"), filter: try choice("filter"),
            limit: try number("limit", in: 1...Int.max) ?? 50)
        (query.order, query.id, query.cursor) = (try choice("order") ?? .newest, self["id"], self["cursor"])
        return query
    }
}
