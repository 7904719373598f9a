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
        /// The same with their numbers, and a heading where a season begins.
        case serial
        case tiles
        /// Photos, each in its own shape.
        case grid
        case shelf(ItemQuery.Shelf)
        case playlist(Playlist)
        case transfers
    }

    let items: [AnyItem]
    var style = Style.rows
    /// The following page.
    var next: Link?
    /// The page that shows this list alone, from which script reloads single rows.
    var source: Link?
    /// The season in which the page before this one ended.
    var seasonBefore: Int?
    /// The page of an item that is not in the library, if its kind has none.
    var previewLink: (@Sendable (Item) -> Link?)?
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
            \(Self.list(look: name, source: source, withSeasons(items.map(entry))))
            \(with: next, { "<a class='more' href='\($0)'\(if: !loadsOnScroll, " data-on-request")>\(t("Show more"))</a>" })
            """
    }

    private func withSeasons(_ rows: [HTML]) -> [HTML] {
        guard case .serial = style else { return rows }
        var current = seasonBefore
        return zip(items, rows).map { item, row in
            guard let season = item.metadata.episode?.season, season != current else { return row }
            current = season
            return
                "<li class='season' data-key='season:\(item.id)'><h3>\(t("Season {number}", ["number": season]))</h3></li>\(row)"
        }
    }

    static func list(look: String, source: Link? = nil, _ entries: [HTML]) -> HTML {
        """
        <ul class="\(look)"\(attribute: "data-list", source?.text)>\(entries)</ul>
        """
    }

    static func entry(
        id: String?, rank: String?, playlistRank: String? = nil, position: String?, look: String?, _ content: HTML
    ) -> HTML {
        """
        <li\(attribute: "data-item", id)\(attribute: "data-rank", rank)\(attribute: "data-playlist-rank", playlistRank)\(attribute: "data-position", position)\
        \(attribute: "class", look)>\(content)</li>
        """
    }

    /// It shows while the page's Select bar is open. With autocomplete, Chromium would save the state of every row's
    /// checkbox each second.
    static func checkbox(id: String, title: String, kind: Item.Kind) -> HTML {
        """
        <input type='checkbox' form='bulk' name='item' value='\(id)' autocomplete='off' aria-label='\(t("Select {title}", ["title": title]))'\
        \(if: kind.traits.canBeFinished, " data-playable")\(if: kind.traits.isQueued, " data-queueable")\
        \(if: kind.traits.isListed, " data-listable")\(if: kind.traits.offline == .asFile, " data-packable")>
        """
    }

    static func reorderHandle(for title: String) -> HTML {
        """
        <button class="round handle" aria-label="\(t("Reorder {title}", ["title": title]))" \
        title="\(t("Drag, or use the arrow keys"))">\(icon: "grip")</button>
        """
    }

    /// It opens all that can be done with the item, which without script is its page.
    static func moreActions(for id: String) -> HTML {
        "<a class='round' role='button' href='\(Link.item(id))' aria-label='\(t("More actions"))' data-actions>\(icon: "more")</a>"
    }

    private func entry(_ item: AnyItem, _ content: HTML) -> HTML {
        let kept = item.kept
        let metadata = item.metadata
        let box = isSelectable ? item.id.map { Self.checkbox(id: $0, title: item.title, kind: item.kind) } : nil
        let playlistRank: Double? =
            if case .playlist(let playlist) = style { kept?.playlistRanks[playlist.id.rawValue] } else { nil }
        let looks = [
            item.kind.traits.isQueued ? "playable" : metadata.photo?.shapeClass,
            kept?.isPlayed == true ? "played" : nil,
        ]
        return Self.entry(
            id: item.id, rank: kept?.queueRank.map { String($0) }, playlistRank: playlistRank.map { String($0) },
            position: metadata.place?.position?.description,
            look: looks.compactMap { $0 }.joined(separator: " ").nonEmpty, "\(box)\(content)")
    }

    private func tile(_ item: AnyItem) -> HTML {
        let note: HTML = item.show?.lastError == nil ? item.byline : "<span class='error'>\(t("Not updating"))</span>"
        return entry(
            item,
            """
            <a href="\(item.link ?? .home)"\(if: !item.kind.isSubscription, " data-detail")>\(item.artwork(size: 640))<b>\(item.title)</b>\(badge(of: item))</a>\
            <small>\(item.kept?.readingProgress ?? note)</small>
            """)
    }

    private func badge(of item: AnyItem) -> HTML? {
        guard let count = item.kept?.unplayedCount, count > 0 else { return nil }
        let label = t("{count} unplayed", plural: "{count} unplayed", count: count)
        return "<span class='badge' role='img' aria-label='\(label)' title='\(label)'>\(count)</span>"
    }

    private func picture(_ item: AnyItem) -> HTML {
        guard let photo = item.photo, let link = item.link else { return "" }
        let picture = photo.picture(from: Link.image(photo.urls.small.absoluteString, size: 640), alt: item.title)
        return entry(
            item,
            """
            <a href='\(link)'>\(picture)</a><small>\(item.metadata.photoCredit)</small>\
            \(PhotoScreen.enlargeButton(source: item.largePhotoSource ?? ""))
            """)
    }

    private func row(_ item: AnyItem) -> HTML {
        let namesParent =
            switch style {
            case .children, .serial: false
            default: true
            }
        let row = ItemRow(
            item: item, namesParent: namesParent, buttons: .actions(actions(for: item)),
            link: previewLink?(item.metadata))
        return entry(item, item.kind.view.row(row))
    }

    private func actions(for item: AnyItem) -> HTML {
        guard let kept = item.kept, !item.kind.isSubscription else { return item.addButton() }
        let buttons = ItemButtons(kept)
        let more = item.kind.traits.isListed ? Self.moreActions(for: kept.id) : nil
        let round = { (chosen: [Button?]) -> HTML in "\(chosen.compactMap { $0?.html(.round) })" }
        switch style {
        case .shelf(.inbox) where !item.kind.traits.isQueued:
            return "\(round([buttons.watchLater, buttons.played, buttons.dismiss]))\(more)"
        case .shelf(.inbox):
            return "\(round([buttons.queue, buttons.dismiss, buttons.whereabouts]))\(more)"
        case .shelf(.started):
            return "\(round([buttons.whereabouts, buttons.played, buttons.putAway]))\(more)"
        case .shelf(.queue):
            let unqueue = buttons.queue.pressed(bySwiping: .left)
            return "\(round([buttons.whereabouts, unqueue]))\(more)\(Self.reorderHandle(for: item.title))"
        case .playlist(let playlist) where playlist.rule == nil:
            let removal = buttons.remove(from: playlist.id)
            return "\(round([buttons.whereabouts, removal]))\(more)\(Self.reorderHandle(for: item.title))"
        case .transfers:
            return round([buttons.download, buttons.cancelDownload])
        case .rows, .children, .serial, .tiles, .grid, .playlist, .shelf(.recent):
            return "\(round(item.kind.view.rowButtons(buttons)))\(more)"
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
        let source = base.link.with("cursor", nil).with("open", nil).with("id", nil).with("season", nil)
        if case .serial = style { return try await serialList(query, source: source) }
        let page = try await rows(query)
        return ItemList(
            kept: page.items, style: style, next: page.next.map { source.with("cursor", $0) }, source: source)
    }

    /// Its rows need their episodes' details.
    private func serialList(_ query: ItemQuery, source: Link) async throws -> ItemList {
        let page = try await items.pageWithPassages(query)
        let lastSeason = page.items.last?.episode?.season.map(String.init)
        let next = page.next.map { source.with("cursor", $0).with("season", lastSeason) }
        var list = ItemList(kept: page.items, style: .serial, next: next, source: source)
        list.seasonBefore = try self.query.number("season", in: 0...Int.max)
        return list
    }
}
