import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The box in which `Web/places` draws a map, with the credit for its tiles.
struct MapFrame {
    private let tiles: String?
    /// The owner's, in place of OpenStreetMap's.
    private let tileCredit: String?

    init(tiles: String?, tileCredit: String?) {
        self.tiles = tiles
        self.tileCredit = tileCredit
    }

    init(_ context: UserContext) async throws {
        let settings = try await context.library.settings.current()
        self.init(tiles: settings.tiles?.template, tileCredit: settings[.tileCredit])
    }

    /// Nil without Leaflet.
    ///
    /// - Parameter role: `places` for all of them, `place` for one, or `picker` for choosing a position.
    func html(role: String, showing place: Item? = nil) -> HTML? {
        guard InstalledScripts.hasMap else { return nil }
        return html(role: role, position: place?.place?.position?.description, icon: place?.icon)
    }

    func html(role: String, position: String?, icon: String?) -> HTML {
        let contributors = HTML.outsideLink("OpenStreetMap", to: "https://www.openstreetmap.org/copyright")
        let credit: HTML =
            tileCredit.map(HTML.text) ?? tHTML("© {project} contributors", ["project": "\(contributors)"])
        let locate: HTML =
            "<button type='button' class='round' data-locate aria-label='\(t("Show where I am"))' title='\(t("Show where I am"))'>\(icon: "locate")</button>"
        return """
            <div class="map" data-map="\(role)" data-keep data-key="map \(position) \(icon)" role="group" aria-label="\(t("Map"))"\
            \(attribute: "data-tiles", tiles)\(attribute: "data-position", position)\(attribute: "data-icon", icon)>\
            <div></div>\(if: role == "places", locate)\(if: tiles != nil, "<small>\(credit)</small>")</div>
            """
    }
}
