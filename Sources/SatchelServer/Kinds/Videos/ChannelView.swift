import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct ChannelView: SubscriptionView {
    var pluralTitle: String { "Channels" }
    var noChildrenTitle: String { "No videos" }
    var findPrompt: String { "Find in this channel" }
    var filters: [(filter: ItemQuery.Filter, title: String)] { [(.unplayed, "Unwatched"), (.played, "Watched")] }

    func count(_ number: Int) -> String { Readable.count(number, "channel") }

    func settings(of channel: LibraryItem) -> HTML {
        let buttons = ItemButtons(channel)
        return "<div class='toolbar'>\(buttons.shorts.html())\(buttons.remove.html())</div>"
    }
}
