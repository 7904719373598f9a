import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// Places by country and town.
enum TownsPage {
    static let link = Link("places", "towns")
    static let routes = [Route("GET \(link.path)", show)]

    /// GeoNames's licence requires it.
    static var credit: HTML {
        let source = HTML.outsideLink("GeoNames", to: "https://www.geonames.org/")
        let license = HTML.outsideLink("CC BY 4.0", to: "https://creativecommons.org/licenses/by/4.0/")
        let text = tHTML("Towns from {source}, under {license}", ["source": "\(source)", "license": "\(license)"])
        return "<p class='notice'>\(text)</p>"
    }

    /// The list of the places there.
    static func link(town: String?, region: String?, country: String?) -> Link {
        Link.places.with("town", town).with("region", region).with("country", country)
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let towns = try await context.places.towns()
        let byCountry = Dictionary(grouping: towns, by: \.country)
        let countries = byCountry.map { (name: $0.key, title: title(ofCountry: $0.key), towns: $0.value) }
        let sections = countries.sortedForReader(by: \.title).map {
            section(of: $0.name, $0.towns.sortedForReader(by: \.town))
        }
        let advice =
            Gazetteer.installed == nil
            ? t("To name towns, install libtimezonemap-data on the server and start Satchel again.")
            : t("A place that has a position is listed here under its town.")
        let body: HTML = towns.isEmpty ? .emptyState(icon: "pin", t("No towns yet"), advice) : "\(sections)\(credit)"
        return try await Page(title: t("Towns"), section: .places, content: "<h1>\(t("Towns"))</h1>\(body)")
            .response(for: context)
    }

    private static func section(of country: String?, _ towns: [Places.TownCount]) -> HTML {
        let count = { (count: Int) in t("{count} check-in", plural: "{count} check-ins", count: count) }
        let entries = towns.map { town -> HTML in
            let facts = HTML.facts(.text(town.region == town.town ? nil : town.region), .text(count(town.count)))
            return entry(town: town.town, region: town.region, country: country, facts: facts)
        }
        let all: HTML? = country.map {
            "<a href='\(link(town: nil, region: nil, country: $0))'>\(count(towns.map(\.count).reduce(0, +)))</a>"
        }
        return section(title: title(ofCountry: country), link: all, entries: entries)
    }

    private static func title(ofCountry name: String?) -> String {
        name.map(Gazetteer.label(ofCountry:)) ?? t("Elsewhere")
    }

    static func section(title: String, link: HTML?, entries: [HTML]) -> HTML {
        .section(title, key: title, link: link, "<ul class='menu'>\(entries)</ul>")
    }

    static func entry(town: String, region: String?, country: String?, facts: HTML) -> HTML {
        """
        <li><a href="\(link(town: town, region: region, country: country))">\(icon: "pin")\
        <span>\(town)<small>\(facts)</small></span></a></li>
        """
    }
}
