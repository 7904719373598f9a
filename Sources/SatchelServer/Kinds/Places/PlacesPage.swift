import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// The map, and the list of check-ins with its filters.
enum PlacesPage {
    static let routes = [Route("GET /places", show)]

    private static let radii = [500, 2000, 10_000, 50_000]

    static var header: HTML {
        """
        <header><h1>\(t("Places"))</h1><a class="button primary" href="\(Link("places", "new"))">\(icon: "plus")\(t("Check in"))</a></header>
        """
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        var query = try context.query.itemQuery()
        query.kind = .place
        let (list, choices) = (try await context.list(query, style: .rows), try await context.places.choices())
        let isFiltered = query.places != PlaceFilter()
        let empty: HTML =
            isFiltered
            ? .emptyState(
                icon: "pin", t("Nothing matches"), t("No check-in passes these filters."),
                action: "<a class='button' href='\(Link.places)'>\(t("Show all"))</a>")
            : .emptyState(
                icon: "pin", t("No places yet"),
                t("Check in where you are, or bring your places as GPX, GeoJSON or CSV."),
                action: Forms.importFile(t("Import a file")))
        let content: HTML = """
            \(header)
            \(try await MapFrame(context).html(role: "places"))
            \(if: isFiltered || !list.items.isEmpty, filters(context.query, choices))
            \(list.items.isEmpty ? empty : list.html)
            """
        return try await Page(title: t("Places"), section: .places, content: content).response(for: context)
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
            [("any", t("Nearest first"))]
            + radii.map { (String($0), t("Within {distance}", ["distance": Quantity.roundDistance(metres: $0)])) }
        let ratings = (5...9).reversed().map { (String($0), t("{rating} and up", ["rating": $0])) }
        return """
            <form id="place-filters" class="chips filters" action="\(Link.places)" data-in-place>
            <input type="hidden" name="near" value="\(query["near"])">\(menu("within", t("Distance"), any: t("Anywhere"), distances))
            \(menu("person", t("Person"), any: t("Everyone"), choices.people.map { ($0, $0) }))
            \(menu("category", t("Category"), any: t("Any category"), choices.categories.map { ($0, PlaceCategory.title(of: $0)) }))
            \(menu("minRating", t("Rating"), any: t("Any rating"), ratings))
            <noscript><button class="button">\(t("Filter", context: "verb"))</button></noscript></form>
            """
    }
}
