import HTML
import SatchelBase
import SatchelKit
import SatchelModel

extension Item.Kind {
    var view: any KindView {
        switch self {
        case .show: ShowView()
        case .episode: EpisodeView()
        case .channel: ChannelView()
        case .video: VideoView()
        case .photo: PhotoView()
        case .book: BookView()
        case .audiobook: AudiobookView()
        case .place: PlaceView()
        }
    }
}

/// How the pages show one kind of item. Only `pluralTitle` and `screen` have no default.
protocol KindView {
    /// As on its tab in the library.
    var pluralTitle: String { get }
    /// The page of one that is in the library.
    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML

    var section: Page.Section { get }
    /// For a list of this kind alone.
    var listStyle: ItemList.Style { get }
    var placeholder: ArtworkPlaceholder { get }
    var finishLabels: FinishLabels { get }
    func removeLabels(for title: String) -> RemoveLabels
    /// Nil if one that is found cannot be added by itself.
    func addLabels(for title: String) -> AddLabels?

    /// The page of one that is not in the library.
    func previewLink(to item: Item) -> Link?
    /// What that page shows, for a kind that a service has one by one.
    func preview(of item: AnyItem, notes: HTML?) -> HTML?
    /// Names the service above a list of its results.
    func credit(to service: HTML) -> HTML
    func artwork(of item: AnyItem, size: Int) -> HTML
    func row(_ row: ItemRow) -> HTML
    /// The buttons of its row, outside the shelves.
    func rowButtons(_ buttons: ItemButtons) -> [Button?]
}

extension KindView {
    var section: Page.Section { .library }
    var listStyle: ItemList.Style { .rows }
    var placeholder: ArtworkPlaceholder { ArtworkPlaceholder() }

    var finishLabels: FinishLabels {
        FinishLabels(mark: t("Mark as played"), unmark: t("Mark as unplayed"), notice: t("Marked as played"))
    }

    func removeLabels(for title: String) -> RemoveLabels {
        RemoveLabels(button: t("Remove from library"), notice: t("Removed {title}", ["title": title]))
    }

    func addLabels(for title: String) -> AddLabels? {
        AddLabels(button: t("Save"), spoken: t("Save {title}", ["title": title]), done: t("Saved"))
    }

    func previewLink(to item: Item) -> Link? { nil }
    func preview(of item: AnyItem, notes: HTML?) -> HTML? { nil }
    func credit(to service: HTML) -> HTML { tHTML("From {service}", ["service": service]) }
    func artwork(of item: AnyItem, size: Int) -> HTML { item.placeholderAndImage(size: size) }
    func row(_ row: ItemRow) -> HTML { row.standard(source: row.item.source, caption: row.item.clock) }
    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.played, buttons.favorite] }
}

struct FinishLabels {
    let mark: String
    let unmark: String
    let notice: String
}

struct RemoveLabels {
    let button: String
    let notice: String
}

struct AddLabels {
    let button: String
    /// With the item's title, for a screen reader.
    let spoken: String
    let done: String
}
