import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// One place.
struct PlaceScreen {
    private let item: LibraryItem
    private let place: PlaceDetails
    private let knownTags: [TagCount]
    private let isManaged: Bool
    private let visits: [LibraryItem]
    private let map: MapFrame
    private let ownURL: String

    /// Nil unless the item is a place.
    init?(_ item: LibraryItem, knownTags: [TagCount], _ context: UserContext) async throws {
        guard let place = item.place else { return nil }
        self.item = item
        self.place = place
        self.knownTags = knownTags
        isManaged = try await context.places.manages(item.id)
        visits = try await context.places.visits(to: item.id)
        map = try await MapFrame(context)
        ownURL = context.client.origin + Link.item(item.id).text
    }

    var html: HTML {
        let buttons = ItemButtons(item)
        let whereabouts = HTML.facts(
            .text(place.address), townLink,
            place.position.flatMap { .outsideLink($0.description, to: $0.mapURL) } ?? .text(t("No position")),
            .outsideLink(t("Web page"), to: item.url))
        return """
            \(ItemScreen.hero(artwork: item.artwork(size: 640), title: item.title, by: item.whoAndWhen, facts: item.placeFacts))
            <div class="toolbar"><span class="tools">\(with: place.position, { Self.directionsLink(to: $0.description, url: $0.directionsURL) })\(share)</span><span class="actions">\(buttons.favorite.html(.round))</span></div>
            \(Forms.tags(of: item, known: knownTags))\(with: place.note, Self.note)
            \(with: item.photoLink, { "<a class='snapshot' href='\($0)' target='_blank'><img src='\($0.with("size", "640"))' alt='\(t("Photo"))'></a>" })
            \(place.position == nil ? nil : map.html(role: "place", showing: item.metadata))<p class="facts">\(whereabouts)</p>
            \(if: place.town != nil, TownsPage.credit)\(if: visits.count > 1, visitList)
            \(if: isManaged, "<div class='toolbar'>\(Self.editLink(for: item.id))\(buttons.remove.html())</div>")
            """
    }

    private var townLink: HTML? {
        guard let town = place.town else { return nil }
        return
            "<a href='\(TownsPage.link(town: town, region: place.region, country: place.country))'>\(place.locality)</a>"
    }

    private var visitList: HTML {
        let title = t("{count} visit", plural: "{count} visits", count: visits.count)
        return .section(title, key: "visits", ItemList(kept: visits, style: .rows).html)
    }

    /// On a phone, script opens its maps app in place of `url`.
    static func directionsLink(to position: String, url: String) -> HTML {
        """
        <a class="button primary" href="\(url)" target="_blank" rel="noopener noreferrer" data-directions="\(position)">\
        \(icon: "locate")\(t("Directions"))</a>
        """
    }

    static func editLink(for id: String) -> HTML {
        "<a class='button' href='\(Link("places", id, "edit"))'>\(icon: "note")\(t("Edit"))</a>"
    }

    static func note(_ text: String) -> HTML { "<p class='notes written' dir='auto'>\(text)</p>" }

    /// Script hands the text to the device's own sharing. The link is one that opens without an account, if there is one.
    private var share: HTML {
        let facts = [place.category, place.ratingLabel].compactMap { $0 }.joined(separator: ", ").nonEmpty
        let text = item.title + (facts.map { " (\($0))" } ?? "") + "\n" + (place.position?.mapURL ?? item.url ?? ownURL)
        return """
            <a class="button" href="mailto:?subject=\(item.title.escapedForURL)&amp;body=\(text.escapedForURL)" \
            data-share="\(text)">\(icon: "share")\(t("Send the location"))</a>
            """
    }
}
