import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct ChannelView: SubscriptionView {
    var pluralTitle: String { t("Channels") }
    var noChildrenTitle: String { t("No videos") }
    var findPrompt: String { t("Find in this channel") }
    var filters: [(filter: ItemQuery.Filter, title: String)] { [(.unplayed, t("Unwatched")), (.played, t("Watched"))] }

    func settings(of channel: LibraryItem) -> HTML {
        let buttons = ItemButtons(channel)
        return "<div class='toolbar'>\(buttons.shorts.html())\(buttons.remove.html())</div>"
    }
}
