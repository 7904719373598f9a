import HTML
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

    let items: [Item]
    var style = Style.rows
    /// The following page.
    var next: Link?
    /// The page that shows this list alone, from which script reloads single rows.
    var source: Link?
    var isSelectable = false
    /// Off where a page costs scarce quota.
    var loadsOnScroll = true

    var html: HTML {
        let (name, entry): (String, (Item) -> HTML) =
            switch style {
            case .tiles: ("tiles", tile)
            case .grid: ("grid", picture)
            default: ("rows", row)
            }
        return """
            <ul class="\(name)"\(attribute: "data-list", source?.text)>\(items.map(entry))</ul>
            \(with: next, { "<a class='more' href='\($0)'\(if: !loadsOnScroll, " data-on-request")>Show more</a>" })
            """
    }

    private func entry(_ item: Item, _ content: HTML) -> HTML {
        let box: HTML? = item.id.flatMap {
            isSelectable
                ? "<input type='checkbox' form='bulk' name='item' value='\($0)' aria-label='Select \(item.title)'\(if: item.kind.canBePlayed, " data-playable")>"
                : nil
        }
        return """
            <li\(attribute: "data-item", item.id)\(attribute: "data-rank", item.queueRank.map { String($0) })\
            \(attribute: "data-position", item.place?.position?.description)\(attribute: "class", item.isPlayed ? "played" : item.photo?.shapeClass)>\(box)\(content)</li>
            """
    }

    private func tile(_ item: Item) -> HTML {
        let note: HTML = item.show?.lastError == nil ? item.byline : "<span class='error'>Not updating</span>"
        return entry(
            item,
            """
            <a href="\(item.link ?? .home)"\(if: item.kind == .book, " data-detail")>\(item.artwork(size: 640))<b>\(item.title)</b></a>\
            <small>\(item.readingProgress ?? note)</small>
            """)
    }

    private func picture(_ item: Item) -> HTML {
        guard let photo = item.photo, let link = item.link else { return "" }
        return entry(
            item,
            "<a href='\(link)'>\(photo.picture(at: photo.urls.small, alt: item.title))</a><small>\(photo.credit)</small>"
        )
    }

    private func row(_ item: Item) -> HTML {
        let title: HTML =
            item.link.map {
                "<a class='title' href='\($0)'\(if: !item.kind.isSubscription, " data-detail")>\(item.title)</a>"
            }
            ?? "<span class='title'>\(item.title)</span>"
        let buttons: HTML = "<span class='actions'>\(actions(for: item))</span>"
        let star: HTML =
            "\(if: item.tags.contains(.favorite), "<span class='star' title='Favorite'>\(icon: "star-filled")</span>")"
        guard !item.kind.isSubscription else {
            let facts = HTML.facts(item.byline, item.childCount)
            return entry(
                item, "\(item.artwork(size: 160))<div>\(title)<p class='facts'>\(star)\(facts)</p></div>\(buttons)")
        }
        if let place = item.place {
            return entry(
                item,
                """
                \(item.artwork(size: 160))<div><p class="facts">\(star)\(item.whoAndWhen)</p>\(title)<p class="facts">\(item.placeFacts)</p>
                \(with: place.note, { "<p class='facts' dir='auto'>\(String($0.prefix(200)))</p>" })</div>\(buttons)
                """)
        }
        let parent: String? =
            if case .children = style { nil } else {
                item.parentTitle ?? (item.kind == .photo ? nil : item.creators.first)
            }
        let tags = item.tags.filter { $0 != .favorite }.map(\.name).joined(separator: ", ")
        return entry(
            item,
            """
            \(item.artwork(size: 160))<div><p class="facts">\(star)\(.facts(item.date, .text(parent), .text(tags)))</p>\(title)
            \(with: item.description, { "<p class='facts'>\(String($0.prefix(200)))</p>" })
            \(item.passageLink)\(item.downloadStatus)<div class="controls">\(item.playButton ?? "<small>\(item.photo?.credit ?? item.readingProgress ?? item.clock)</small>")\(buttons)</div></div>
            """)
    }

    private func actions(for item: Item) -> HTML {
        guard item.id != nil, !item.kind.isSubscription else { return item.kind == .episode ? "" : item.addButton() }
        let buttons = ItemButtons(item)
        let round = { (chosen: [Button?]) -> HTML in "\(chosen.compactMap { $0?.html(.round) })" }
        switch style {
        case .shelf(.inbox) where item.kind == .video: return round([buttons.played, buttons.dismiss])
        case .shelf(.inbox): return round([buttons.queue, buttons.dismiss])
        case .shelf(.started): return round([buttons.download, buttons.played])
        case .shelf(.queue):
            return """
                \(round([buttons.download, buttons.queue]))<button class="round handle" aria-label="Reorder \(item.title)" \
                title="Drag, or use the arrow keys">\(icon: "grip")</button>
                """
        case .transfers: return round([buttons.download, buttons.cancelDownload])
        case _ where item.kind == .video || item.kind == .book: return round([buttons.played, buttons.favorite])
        case _ where item.kind == .place: return round([buttons.favorite])
        case _ where item.kind == .photo: return round([buttons.download, buttons.favorite])
        case .rows, .children, .tiles, .grid, .shelf(.recent):
            return round([buttons.queue, buttons.download, buttons.played])
        }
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
            items: page.items, style: style, next: page.next.map { source.with("cursor", $0) }, source: source)
    }
}
