import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The pages that share the navigation's Up next.
enum ListeningTab: String, CaseIterable {
    case queue, inbox, playlists, history

    var title: String {
        switch self {
        case .queue: ItemQuery.Shelf.queue.title
        case .inbox: ItemQuery.Shelf.inbox.title
        case .playlists: t("Playlists")
        case .history: t("History")
        }
    }

    var link: Link {
        switch self {
        case .queue, .inbox: Link("shelves", rawValue)
        case .playlists, .history: Link(rawValue)
        }
    }

    /// The top of its page.
    func header(tools: HTML? = nil) -> HTML {
        let tabs = Self.allCases.map { HTML.chip($0.title, to: $0.link, isCurrent: $0 == self) }
        return """
            \(HTML.pageHeader(title, tools: tools))
            <nav class="chips tabs" aria-label="\(t("Listening"))">\(tabs)</nav>
            """
    }
}

extension ItemTotals {
    var countText: String { hasMore == true ? t("{count}+", ["count": count]) : String(count) }

    /// As `12 episodes · 9 hr 5 min`. `Web/offline/screens/listening.js` says it in the same way.
    var summary: HTML { summary(counting: .episode) }

    func summary(of playlist: ListID) -> HTML { summary(counting: playlist == .watchLater ? .video : .episode) }

    private func summary(counting kind: Item.Kind) -> HTML {
        guard let remainingSeconds else { return .text(t("More than {count} episodes", ["count": count])) }
        let length = remainingSeconds > 0 ? Quantity.length(seconds: Double(remainingSeconds)) : nil
        return .facts(
            .text(kind.counted(count).translated), length.map { "<span class='unbroken'>\($0)</span>" })
    }
}
