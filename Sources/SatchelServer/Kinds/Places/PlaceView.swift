import HTML
import SatchelBase
import SatchelKit
import SatchelModel

struct PlaceView: KindView {
    var pluralTitle: String { t("Places") }
    var section: Page.Section { .places }

    func count(_ number: Int) -> String { t("{count} place", plural: "{count} places", count: number) }

    func addedTitle(_ number: Int) -> String {
        t("Added {count} place", plural: "Added {count} places", count: number)
    }

    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.favorite] }

    func removeLabels(for title: String) -> RemoveLabels {
        RemoveLabels(button: t("Delete"), notice: t("Deleted {title}", ["title": title]))
    }

    /// Its photo, over the symbol of its category.
    func artwork(of item: AnyItem, size: Int) -> HTML {
        let photo: HTML? = item.kept?.photoLink.map {
            "<img src='\($0.with("size", String(size)))' alt='' loading='lazy'>"
        }
        return "<span class='art place \(item.icon)' aria-hidden='true'>\(icon: item.icon)\(photo)</span>"
    }

    func row(_ row: ItemRow) -> HTML {
        """
        \(row.artwork)<div><p class="facts">\(row.star)\(row.item.whoAndWhen)</p>\(row.title)<p class="facts">\(row.item.kept?.placeFacts)</p>
        \(with: row.item.place?.note, { "<p class='facts' dir='auto'>\(ItemRow.excerpt(of: $0))</p>" })</div>\(row.buttons)
        """
    }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        screen.article(try await PlaceScreen(screen.item, knownTags: screen.knownTags, context)?.html, exit: .places)
    }
}
