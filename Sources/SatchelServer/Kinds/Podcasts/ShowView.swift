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
        RemoveLabels(button: t("Unsubscribe"), notice: t("Unsubscribed from {title}", ["title": title]))
    }

    func addLabels(for title: String) -> AddLabels? {
        AddLabels(button: t("Subscribe"), spoken: t("Subscribe to {title}", ["title": title]), done: t("Subscribed"))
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
    var pluralTitle: String { t("Shows") }
    var noChildrenTitle: String { t("No episodes") }
    var findPrompt: String { t("Find in this show") }

    var filters: [(filter: ItemQuery.Filter, title: String)] {
        [
            (.unplayed, t("Unplayed", context: "filter")), (.played, t("Played", context: "filter")),
            (.downloaded, t("Downloaded")),
        ]
    }

    func settings(of show: LibraryItem) -> HTML {
        let subscription: HTML = """
            \(rules(of: show))<div class="toolbar">\(ItemButtons(show).remove.html())</div>
            \(.disclosure(t("Feed address"), Forms.editFeed(of: show)))
            """
        let fetchTranscripts = Button(
            t("Make all its transcripts searchable"), icon: "type",
            posts: .api("items", show.id, "transcription", method: "PUT"),
            notice: t("Its transcripts are being fetched"))
        return """
            <h3>\(t("Playback"))</h3>\(PreferencesForm(show: show.id).html)
            <div class="toolbar">\(fetchTranscripts.html())</div>
            <h3>\(t("Downloads and subscription"))</h3>\(subscription)
            """
    }

    private func rules(of show: LibraryItem) -> HTML {
        let current = show.rules ?? DownloadRules()
        let options = Set([0, 1, 2, 3, 5, 10, current.fetchNewest]).sorted().map { count -> HTML in
            let title =
                count == 0
                ? t("None", context: "episodes to keep")
                : t("The newest episode", plural: "The newest {count} episodes", count: count)
            return "<option value='\(count)'\(if: count == current.fetchNewest, " selected")>\(title)</option>"
        }
        return .form(
            to: Link("items", show.id, "rules"), notice: t("Saved"), savesOnChange: true,
            """
            <label>\(t("Download automatically"))<select name="fetchNewest">\(options)</select></label>
            <label class="check"><input type="checkbox" name="deleteAfterPlaying"\(if: current.deleteAfterPlaying, " checked")>\
            \(t("Delete after playing, except favorites"))</label>
            """)
    }
}
