import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct PhotoView: KindView {
    var pluralTitle: String { t("Photos") }
    var listStyle: ItemList.Style { .grid }

    func previewLink(to item: Item) -> Link? { ServiceProfile(of: item)?.link(to: item) }
    func preview(of item: AnyItem, notes: HTML?) -> HTML? { PhotoScreen(item)?.html }
    func credit(to service: HTML) -> HTML { tHTML("Photos from {service}", ["service": service]) }
    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.download, buttons.favorite] }

    func artwork(of item: AnyItem, size: Int) -> HTML {
        item.placeholderAndImage(size: size, url: item.photo?.urls.thumb.absoluteString)
    }

    /// The credit names the photographer.
    func row(_ row: ItemRow) -> HTML { row.standard(source: nil, caption: row.item.metadata.photoCredit) }

    func screen(_ screen: ItemScreen, _ context: UserContext) -> HTML {
        screen.article(PhotoScreen(.kept(screen.item), knownTags: screen.knownTags)?.html, isNarrow: true)
    }
}
