import HTML
import SatchelBase
import SatchelKit
import SatchelModel

struct PlaceView: KindView {
    var pluralTitle: String { t("Places") }
    var section: Page.Section { .places }

    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.favorite] }

    func removeLabels(for title: String) -> RemoveLabels {
        RemoveLabels(button: t("Delete"), notice: t("Deleted {title}", ["title": title]))
    }

    func artwork(of item: AnyItem, size: Int) -> HTML {
        let photo = item.kept?.photoLink.map { ArtworkPlaceholder.image(at: $0.with("size", String(size)).text) }
        return Self.artwork(icon: item.icon, photo: photo)
    }

    /// Its photo, over the symbol of its category.
    static func artwork(icon: String, photo: HTML?) -> HTML {
        "<span class='art place \(icon)' aria-hidden='true'>\(icon: icon)\(photo)</span>"
    }

    func row(_ row: ItemRow) -> HTML {
        Self.rowLayout(
            artwork: row.artwork, origin: "\(row.star)\(row.item.whoAndWhen)", title: row.title,
            facts: row.item.kept?.placeFacts, note: row.item.place?.note, buttons: row.buttons)
    }

    static func rowLayout(artwork: HTML, origin: HTML, title: HTML, facts: HTML?, note: String?, buttons: HTML) -> HTML
    {
        """
        \(artwork)<div><p class="facts">\(origin)</p>\(title)<p class="facts">\(facts)</p>
        \(with: note, { "<p class='facts' dir='auto'>\(ItemRow.excerpt(of: $0))</p>" })</div>\(buttons)
        """
    }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        screen.article(try await PlaceScreen(screen.item, knownTags: screen.knownTags, context)?.html, exit: .places)
    }
}
