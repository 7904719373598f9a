import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The box in which `Web/places` draws a map, with the credit for its tiles.
struct MapFrame {
    private let settings: Settings.Values

    init(_ context: UserContext) async throws {
        settings = try await context.library.settings.current()
    }

    /// Nil without Leaflet.
    ///
    /// - Parameter role: `places` for all of them, `place` for one, or `picker` for choosing a position.
    func html(role: String, showing place: Item? = nil) -> HTML? {
        guard InstalledScripts.hasMap else { return nil }
        let position = place?.place?.position?.description
        let contributors = HTML.outsideLink("OpenStreetMap", to: "https://www.openstreetmap.org/copyright")
        let credit: HTML =
            settings[.tileCredit].map(HTML.text) ?? tHTML("© {project} contributors", ["project": "\(contributors)"])
        let locate: HTML =
            "<button type='button' class='round' data-locate aria-label='\(t("Show where I am"))' title='\(t("Show where I am"))'>\(icon: "locate")</button>"
        return """
            <div class="map" data-map="\(role)" data-keep data-key="map \(position) \(place?.icon)" role="group" aria-label="\(t("Map"))"\
            \(attribute: "data-tiles", settings.tiles?.template)\(attribute: "data-position", position)\(attribute: "data-icon", place?.icon)>\
            <div></div>\(if: role == "places", locate)\(if: settings.tiles != nil, "<small>\(credit)</small>")</div>
            """
    }
}
