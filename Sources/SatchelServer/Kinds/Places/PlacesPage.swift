import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// The map, and the list of check-ins with its filters.
enum PlacesPage {
    static let routes = [Route("GET /places", show)]

    private static let radii = [500, 2000, 10_000, 50_000]

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        var query = try context.query.itemQuery()
        query.kind = .place
        let (list, choices) = (try await context.list(query, style: .rows), try await context.places.choices())
        let isFiltered = query.places != PlaceFilter()
        let empty: HTML =
            isFiltered
            ? .emptyState(
                icon: "pin", "Nothing matches", "No check-in passes these filters.",
                action: "<a class='button' href='\(Link.places)'>Show all</a>")
            : .emptyState(
                icon: "pin", "No places yet", "Check in where you are, or bring your places as GPX, GeoJSON or CSV.",
                action: Forms.importFile("Import a file"))
        let content: HTML = """
            <header><h1>Places</h1><a class="button primary" href="\(Link("places", "new"))">\(icon: "plus")Check in</a></header>
            \(try await MapFrame(context).html(role: "places"))
            \(if: isFiltered || !list.items.isEmpty, filters(context.query, choices))
            \(list.items.isEmpty ? empty : list.html)
            """
        return try await Page(title: "Places", section: .places, content: content).response(for: context)
    }

    private static func filters(_ query: Fields, _ choices: (people: [String], categories: [String])) -> HTML {
        func menu(_ name: String, _ label: String, any: String, _ options: [(String, String)]) -> HTML {
            let chosen = query[name]
            let other = chosen.flatMap { value in options.contains { $0.0 == value } ? nil : [(value, value)] } ?? []
            let entries = (options + other).map { value, title -> HTML in
                "<option value='\(value)'\(if: value == chosen, " selected")>\(title)</option>"
            }
            return """
                <select name="\(name)" aria-label="\(label)" data-key="\(name)" data-submit\(if: chosen != nil, " class='on'")>\
                <option value="">\(any)</option>\(entries)</select>
                """
        }
        let distances =
            [("any", "Nearest first")]
            + radii.map { (String($0), "Within " + Readable.distance(metres: Double($0)).replacing(".0", with: "")) }
        return """
            <form id="place-filters" class="chips filters" action="\(Link.places)" data-in-place>
            <input type="hidden" name="near" value="\(query["near"])">\(menu("within", "Distance", any: "Anywhere", distances))
            \(menu("person", "Person", any: "Everyone", choices.people.map { ($0, $0) }))
            \(menu("category", "Category", any: "Any category", choices.categories.map { ($0, $0.capitalizedFirst) }))
            \(menu("minRating", "Rating", any: "Any rating", (5...9).reversed().map { (String($0), "\($0) and up") }))
            <noscript><button class="button">Filter</button></noscript></form>
            """
    }
}
