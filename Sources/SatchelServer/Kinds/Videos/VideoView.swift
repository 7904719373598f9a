import HTML
import SatchelBase
import SatchelModel

struct VideoView: KindView {
    var pluralTitle: String { "Videos" }

    var finishLabels: FinishLabels {
        FinishLabels(mark: "Mark as watched", unmark: "Mark as unwatched", notice: "Marked as watched")
    }

    func count(_ number: Int) -> String { Readable.count(number, "video") }
    func previewLink(to item: Item) -> Link? { item.video.map { Link("videos", $0.videoID) } }
    func artwork(of item: AnyItem, size: Int) -> HTML { item.placeholderAndImage(size: size, shape: "wide") }

    func screen(_ screen: ItemScreen, _ context: UserContext) -> HTML {
        let video = VideoScreen(.kept(screen.item), notes: screen.notes, knownTags: screen.knownTags)
        return screen.article(video?.html, isNarrow: true)
    }
}
