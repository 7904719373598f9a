import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// What shows and channels have in common.
protocol SubscriptionView: KindView {
    /// The heading of an empty list of its children.
    var noChildrenTitle: String { get }
    var findPrompt: String { get }
    /// The filters of that list, with their titles.
    var filters: [(filter: ItemQuery.Filter, title: String)] { get }
    func settings(of subscription: LibraryItem) -> HTML
}

extension SubscriptionView {
    var listStyle: ItemList.Style { .tiles }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        try await ShowScreen(screen, view: self, context).html
    }

    func removeLabels(for title: String) -> RemoveLabels {
        RemoveLabels(button: "Unsubscribe", notice: "Unsubscribed from \(title)")
    }

    func addLabels(for title: String) -> AddLabels? {
        AddLabels(button: "Subscribe", spoken: "Subscribe to \(title)", done: "Subscribed")
    }

    func previewLink(to item: Item) -> Link? {
        item.show?.hasFeed == true ? Link("preview").with("url", item.url) : nil
    }

    func row(_ row: ItemRow) -> HTML {
        let facts = HTML.facts(row.item.byline, row.item.childCount)
        return "\(row.artwork)<div>\(row.title)<p class='facts'>\(row.star)\(facts)</p></div>\(row.buttons)"
    }
}

struct ShowView: SubscriptionView {
    var pluralTitle: String { "Shows" }
    var noChildrenTitle: String { "No episodes" }
    var findPrompt: String { "Find in this show" }

    var filters: [(filter: ItemQuery.Filter, title: String)] {
        [(.unplayed, "Unplayed"), (.played, "Played"), (.downloaded, "Downloaded")]
    }

    func count(_ number: Int) -> String { Readable.count(number, "show") }

    func settings(of show: LibraryItem) -> HTML {
        .disclosure(
            "Downloads and subscription",
            """
            \(rules(of: show))<div class="toolbar">\(ItemButtons(show).remove.html())</div>
            \(.disclosure("Feed address", Forms.editFeed(of: show)))
            """)
    }

    private func rules(of show: LibraryItem) -> HTML {
        let current = show.rules ?? DownloadRules()
        let options = Set([0, 1, 2, 3, 5, 10, current.fetchNewest]).sorted().map { count -> HTML in
            let title = count == 0 ? "None" : "The newest " + Readable.count(count, "episode")
            return "<option value='\(count)'\(if: count == current.fetchNewest, " selected")>\(title)</option>"
        }
        return .form(
            to: Link("items", show.id, "rules"), notice: "Saved",
            """
            <label>Download by itself<select name="fetchNewest">\(options)</select></label>
            <label class="check"><input type="checkbox" name="deleteAfterPlaying"\(if: current.deleteAfterPlaying, " checked")>\
            Delete after playing, except favorites</label><button class="button primary">Save</button>
            """)
    }
}
