import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct ChannelView: SubscriptionView {
    var pluralTitle: String { t("Channels") }
    var noChildrenTitle: String { t("No videos") }
    var findPrompt: String { t("Find in this channel") }
    var filters: [(filter: ItemQuery.Filter, title: String)] { [(.unplayed, t("Unwatched")), (.played, t("Watched"))] }

    func count(_ number: Int) -> String { t("{count} channel", plural: "{count} channels", count: number) }

    func addedTitle(_ number: Int) -> String {
        t("Added {count} channel", plural: "Added {count} channels", count: number)
    }

    func settings(of channel: LibraryItem) -> HTML {
        let buttons = ItemButtons(channel)
        return "<div class='toolbar'>\(buttons.shorts.html())\(buttons.remove.html())</div>"
    }
}
