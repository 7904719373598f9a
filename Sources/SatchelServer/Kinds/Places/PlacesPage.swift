import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// The map, and the list of check-ins with its filters.
enum PlacesPage {
    static let routes = [Route("GET /places", show)]

    /// The parameters that name an area, narrowest first.
    static let areaNames = ["town", "region", "country"]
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
            \(if: list.items.contains { $0.place?.town != nil }, TownsPage.credit)
            """
        return try await Page(title: t("Places"), section: .places, content: content).response(for: context)
    }

    private static func filters(_ query: Fields, _ choices: (people: [String], categories: [String])) -> HTML {
        let ratings = (5...9).reversed().map { (String($0), t("{rating} and up", ["rating": $0])) }
        let categories = choices.categories.map { ($0, PlaceCategory.title(of: $0)) }.sortedForReader(by: \.1)
        let area = query["town"] ?? query["region"] ?? query["country"].map(Gazetteer.label(ofCountry:))
        return filterForm(
            query,
            """
            \(areaFilter(query, title: area ?? t("By town"), isOn: area != nil))
            \(menu("person", t("Person"), any: t("Everyone"), choices.people.map { ($0, $0) }, query))
            \(menu("category", t("Category"), any: t("Any category"), categories, query))
            \(menu("minRating", t("Rating"), any: t("Any rating"), ratings, query))
            """)
    }

    /// It keeps the chosen area while other filters change, and leads to the list of towns.
    static func areaFilter(_ query: Fields, title: String, isOn: Bool = false) -> HTML {
        let fields = areaNames.map { name -> HTML in
            "\(with: query[name], { "<input type='hidden' name='\(name)' value='\($0)'>" })"
        }
        return "\(fields)\(.chip(title, to: TownsPage.link, isCurrent: isOn))"
    }

    /// The filter by distance, which works with no connection too, and then `others`.
    static func filterForm(_ query: Fields, _ others: HTML) -> HTML {
        let distances =
            [("any", t("Nearest first"))]
            + radii.map { (String($0), t("Within {distance}", ["distance": Quantity.roundDistance(metres: $0)])) }
        return """
            <form id="place-filters" class="chips filters" action="\(Link.places)" data-in-place>
            <input type="hidden" name="near" value="\(query["near"])">\(menu("within", t("Distance"), any: t("Anywhere"), distances, query))
            \(others)
            <noscript><button class="button">\(t("Filter", context: "verb"))</button></noscript></form>
            """
    }

    private static func menu(
        _ name: String, _ label: String, any: String, _ options: [(String, String)], _ query: Fields
    )
        -> HTML
    {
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
}
