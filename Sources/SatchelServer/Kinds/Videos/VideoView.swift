import HTML
import SatchelBase
import SatchelModel

struct VideoView: KindView {
    var pluralTitle: String { t("Videos") }
    var placeholder: ArtworkPlaceholder { ArtworkPlaceholder(shape: "wide") }

    var finishLabels: FinishLabels {
        FinishLabels(mark: t("Mark as watched"), unmark: t("Mark as unwatched"), notice: t("Marked as watched"))
    }

    func preview(of item: AnyItem, notes: HTML?) -> HTML? { VideoScreen(item, notes: notes)?.html }
    func previewLink(to item: Item) -> Link? { item.video.map { Link("videos", $0.videoID) } }

    func screen(_ screen: ItemScreen, _ context: UserContext) -> HTML {
        let video = VideoScreen(.kept(screen.item), notes: screen.notes, knownTags: screen.knownTags)
        return screen.article(video?.html, isNarrow: true)
    }
}
