import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Items of any kind, as rows or tiles.
struct ItemList {
    enum Style {
        case rows
        /// Rows under their own show, which they do not name again.
        case children
        case tiles
        /// Photos, each in its own shape.
        case grid
        case shelf(ItemQuery.Shelf)
        case transfers
    }

    let items: [AnyItem]
    var style = Style.rows
    /// The following page.
    var next: Link?
    /// The page that shows this list alone, from which script reloads single rows.
    var source: Link?
    var isSelectable = false
    /// Off where a page costs scarce quota.
    var loadsOnScroll = true

    var html: HTML {
        let (name, entry): (String, (AnyItem) -> HTML) =
            switch style {
            case .tiles: ("tiles", tile)
            case .grid: ("grid", picture)
            default: ("rows", row)
            }
        return """
            \(Self.list(look: name, source: source, items.map(entry)))
            \(with: next, { "<a class='more' href='\($0)'\(if: !loadsOnScroll, " data-on-request")>\(t("Show more"))</a>" })
            """
    }

    static func list(look: String, source: Link? = nil, _ entries: [HTML]) -> HTML {
        """
        <ul class="\(look)"\(attribute: "data-list", source?.text)>\(entries)</ul>
        """
    }

    static func entry(id: String?, rank: String?, position: String?, look: String?, _ content: HTML) -> HTML {
        """
        <li\(attribute: "data-item", id)\(attribute: "data-rank", rank)\(attribute: "data-position", position)\
        \(attribute: "class", look)>\(content)</li>
        """
    }

    static func reorderHandle(for title: String) -> HTML {
        """
        <button class="round handle" aria-label="\(t("Reorder {title}", ["title": title]))" \
        title="\(t("Drag, or use the arrow keys"))">\(icon: "grip")</button>
        """
    }

    private func entry(_ item: AnyItem, _ content: HTML) -> HTML {
        let kept = item.kept
        let metadata = item.metadata
        let box: HTML? = item.id.flatMap {
            isSelectable
                ? "<input type='checkbox' form='bulk' name='item' value='\($0)' aria-label='\(t("Select {title}", ["title": item.title]))'\(if: item.kind.traits.canBeFinished, " data-playable")>"
                : nil
        }
        return Self.entry(
            id: item.id, rank: kept?.queueRank.map { String($0) }, position: metadata.place?.position?.description,
            look: kept?.isPlayed == true ? "played" : metadata.photo?.shapeClass, "\(box)\(content)")
    }

    private func tile(_ item: AnyItem) -> HTML {
        let note: HTML = item.show?.lastError == nil ? item.byline : "<span class='error'>\(t("Not updating"))</span>"
        return entry(
            item,
            """
            <a href="\(item.link ?? .home)"\(if: !item.kind.isSubscription, " data-detail")>\(item.artwork(size: 640))<b>\(item.title)</b></a>\
            <small>\(item.kept?.readingProgress ?? note)</small>
            """)
    }

    private func picture(_ item: AnyItem) -> HTML {
        guard let photo = item.photo, let link = item.link else { return "" }
        return entry(
            item,
            "<a href='\(link)'>\(photo.picture(at: photo.urls.small, alt: item.title))</a><small>\(item.metadata.photoCredit)</small>"
        )
    }

    private func row(_ item: AnyItem) -> HTML {
        let namesParent = if case .children = style { false } else { true }
        let row = ItemRow(item: item, namesParent: namesParent, buttons: .actions(actions(for: item)))
        return entry(item, item.kind.view.row(row))
    }

    private func actions(for item: AnyItem) -> HTML {
        guard let kept = item.kept, !item.kind.isSubscription else { return item.addButton() }
        let buttons = ItemButtons(kept)
        let round = { (chosen: [Button?]) -> HTML in "\(chosen.compactMap { $0?.html(.round) })" }
        switch style {
        case .shelf(.inbox):
            return round([item.kind.traits.isQueued ? buttons.queue : buttons.played, buttons.dismiss])
        case .shelf(.started):
            return round([buttons.download, buttons.played])
        case .shelf(.queue):
            return "\(round([buttons.download, buttons.queue]))\(Self.reorderHandle(for: item.title))"
        case .transfers:
            return round([buttons.download, buttons.cancelDownload])
        case .rows, .children, .tiles, .grid, .shelf(.recent):
            return round(item.kind.view.rowButtons(buttons))
        }
    }
}

extension ItemList {
    init(kept items: [LibraryItem], style: Style, next: Link? = nil, source: Link? = nil) {
        self.init(items: items.map(AnyItem.kept), style: style, next: next, source: source)
    }
}

extension UserContext {
    /// A page of items, with no more of each than an `ItemList` shows.
    func rows(_ query: ItemQuery) async throws -> ItemPage {
        var query = query
        query.isBrief = true
        return try await items.pageWithPassages(query)
    }

    /// One page of a list, continued from this request's cursor.
    func list(_ query: ItemQuery, style: ItemList.Style) async throws -> ItemList {
        let page = try await rows(query)
        let source = base.link.with("cursor", nil).with("open", nil).with("id", nil)
        return ItemList(
            kept: page.items, style: style, next: page.next.map { source.with("cursor", $0) }, source: source)
    }
}
