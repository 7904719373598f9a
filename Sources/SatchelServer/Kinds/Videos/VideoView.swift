import HTML
import SatchelBase
import SatchelModel

struct VideoView: KindView {
    var pluralTitle: String { t("Videos") }
    var placeholder: ArtworkPlaceholder { ArtworkPlaceholder(shape: "wide") }

    var finishLabels: FinishLabels {
        FinishLabels(mark: t("Mark as watched"), unmark: t("Mark as unwatched"), notice: t("Marked as watched"))
    }

    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.watchLater, buttons.played, buttons.favorite] }

    func row(_ row: ItemRow) -> HTML { row.standard(source: row.item.source, caption: nil, note: row.item.videoFacts) }

    func preview(of item: AnyItem, notes: HTML?) -> HTML? { VideoScreen(item, notes: notes)?.html }
    func previewLink(to item: Item) -> Link? { item.video.map { Link("videos", $0.videoID) } }

    func screen(_ screen: ItemScreen, _ context: UserContext) -> HTML {
        let video = VideoScreen(.kept(screen.item), notes: screen.notes, knownTags: screen.knownTags)
        return screen.article(video?.html, isNarrow: true)
    }
}

extension AnyItem {
    /// How long it is, or how far it has been watched, and how often others have.
    var videoFacts: HTML {
        let length = resumeSeconds.map { HTML.text(t("Stopped at {time}", ["time": Readable.clock($0)])) }
        return .facts(length ?? metadata.clock, .text(metadata.video?.viewCount.map(Quantity.views)))
    }

    /// Nil if it starts from the beginning.
    var resumeSeconds: Int? {
        guard let kept, !kept.isPlayed, let position = kept.positionSeconds, position >= 1 else { return nil }
        return Int(position)
    }
}
