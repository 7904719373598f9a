import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

extension ServiceProfile {
    /// The name of a service outside is a brand, and the same in every language.
    var title: String { isLibrary ? t("Library") : name }

    /// Its own page in Search.
    var pageLink: Link { Link("search", source) }

    /// Results that are not pictures are rows, which have room for a button.
    var isGrid: Bool {
        if case .grid? = page?.kind.view.listStyle { true } else { false }
    }

    var listStyle: ItemList.Style { isGrid ? .grid : .rows }

    /// Nil if it asks for no credit.
    var homeLink: HTML? { credit.flatMap { HTML.outsideLink(name, to: $0.homeURL) } }

    /// What its terms require to be said wherever its results are.
    var notice: HTML? { credit?.notice.map { "<p class='notice'>\($0.translated)</p>" } }

    /// Satchel's page of an item that is known to the service by its GUID.
    func link(to item: Item) -> Link? { item.guid.map { Link(source, $0) } }

    /// The service's own page of an item.
    func sourceLink(to item: Item) -> HTML? {
        .outsideLink(t("View on {service}", ["service": name]), to: item.url.map { credit?.referral($0) ?? $0 })
    }
}
