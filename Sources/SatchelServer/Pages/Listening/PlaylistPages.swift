import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// All playlists, and one. `Web/pages/playlists.js` turns their forms into changes.
enum PlaylistPages {
    static let routes = [Route("GET /playlists", showAll), Route("GET /playlists/{id}", showOne)]

    static var noPlaylists: HTML {
        .emptyState(icon: "list", t("No playlists yet"), t("Pick episodes by hand, or let a rule find them."))
    }

    static func noEpisodes(hasRule: Bool) -> HTML {
        let advice =
            hasRule
            ? t("No episode meets its rule.")
            : t("Choose “Add to a playlist” among the actions of an episode or a video.")
        return .emptyState(icon: "list", t("Nothing here"), advice)
    }

    static func index(_ content: HTML) -> HTML {
        """
        \(ListeningTab.playlists.header())
        \(.scriptNotice)<form class="new-playlist needs-script" data-new-playlist>\(nameField(nil, "placeholder='\(t("New playlist"))'"))
        <button class="button primary">\(t("By hand"))</button><button class="button" name="rule">\(t("By rule"))</button></form>
        \(content)
        """
    }

    static func entry(id: String, name: String, hasRule: Bool, summary: HTML) -> HTML {
        """
        <li data-key="\(id)"><a href="\(Link("playlists", id))">\(icon: hasRule ? "filter" : "list")<span>\(name)<small>\(summary)</small></span></a></li>
        """
    }

    /// - Parameter rule: As JSON; nil for a playlist by hand.
    static func screen(id: String, name: String, rule: String?, summary: HTML, tools: HTML, rows: HTML) -> HTML {
        let playlist = ListID(rawValue: id)
        if playlist == .watchLater {
            return """
                \(HTML.pageHeader(name, tools: tools))\(ShelfPage.toolbar(summary: summary, isPlayable: false, nil))
                <div data-playlist="\(id)">\(rows)</div>
                """
        }
        let delete = Button(
            t("Delete the playlist"), icon: "trash", does: [Intent(item: "", action: .deletePlaylist(playlist, true))],
            undo: [Intent(item: "", action: .deletePlaylist(playlist, false))],
            notice: t("Deleted {name}", ["name": name]))
        let publish: HTML = """
            <form method="post" action="\(Link("apps"))"><input type="hidden" name="scope" value="feed">\
            <input type="hidden" name="playlist" value="\(id)"><input type="hidden" name="name" value="\(name)">\
            <button class="button">\(icon: "link")\(t("Publish as a private feed"))</button></form>
            """
        let settings: HTML = """
            <div class="preferences" data-playlist-form="\(id)"\(attribute: "data-playlist-rule", rule)>
            <label>\(t("Name"))\(nameField(name))</label>\(if: rule != nil, ruleFields)</div>
            <div class="toolbar">\(publish)\(delete.html())</div>
            """
        return """
            \(HTML.pageHeader(name, tools: tools))
            \(ShelfPage.toolbar(summary: summary, isPlayable: true, nil))\(DevicePage.keepButton("playlist:" + id))
            \(.scriptNotice)<div class="needs-script" data-leave-to="\(ListeningTab.playlists.link)">\(.disclosure(t("Edit"), id: "edit", settings))</div>
            <div data-playlist="\(id)">\(rows)</div>
            """
    }

    private static func nameField(_ name: String?, _ attributes: HTML = "") -> HTML {
        """
        <input name="name"\(attribute: "value", name) aria-label="\(t("Name"))" maxlength="\(PlaylistEdit.nameLimit)" \
        autocomplete="off" required \(attributes)>
        """
    }

    /// Script gives them their values, and lists the shows and the tags.
    private static var ruleFields: HTML {
        func menu(_ label: String, _ name: String, _ choices: [(String, String)]) -> HTML {
            "<label>\(label)\(.menu(name: name, choices))</label>"
        }
        let any = [("", t("Any", context: "length or age"))]
        let lengths =
            any
            + [5, 10, 15, 20, 30, 45, 60, 90, 120].map { (String($0 * 60), Quantity.length(seconds: Double($0 * 60))) }
        let ages =
            any + [1, 3, 7, 14, 30, 90, 365].map { (String($0), t("{count} day", plural: "{count} days", count: $0)) }
        return """
            <div class="preferences" data-keep>
            <label class="check">\(t("Unplayed only"))<input type="checkbox" role="switch" name="unplayed"></label>
            \(menu(t("At least"), "minSeconds", lengths))\(menu(t("At most"), "maxSeconds", lengths))
            \(menu(t("From the last"), "maxAgeDays", ages))
            \(menu(t("Order of episodes"), "order", [("newest", t("Newest first")), ("oldest", t("Oldest first"))]))
            <p class="facts">\(t("It takes episodes of the shows and with the tags that you tick, or of all shows if you tick none."))</p>
            <fieldset data-choices="tags"><legend>\(t("Tags"))</legend><div></div></fieldset>
            <fieldset data-choices="shows"><legend>\(t("Shows"))</legend>
            <input type="search" placeholder="\(t("Filter by title"))" aria-label="\(t("Filter by title"))" autocomplete="off"><div></div></fieldset></div>
            """
    }

    @Sendable private static func showAll(_ context: UserContext) async throws -> Response {
        let entries = try await context.playlists.summaries().map { summary in
            let playlist = summary.playlist
            return entry(
                id: playlist.id.rawValue, name: playlist.name, hasRule: playlist.rule != nil,
                summary: summary.totals.summary(of: playlist.id))
        }
        let content = index(entries.isEmpty ? noPlaylists : "<ul class='menu'>\(entries)</ul>")
        return try await Page(title: t("Playlists"), section: .upNext, content: content).response(for: context)
    }

    @Sendable private static func showOne(_ context: UserContext) async throws -> Response {
        let playlist = try await context.playlists.playlist(ListID(rawValue: context.parameter))
        var query = try context.query.itemQuery()
        query.playlist = playlist.id
        var list = try await context.list(query, style: .playlist(playlist))
        list.isSelectable = true
        let content = screen(
            id: playlist.id.rawValue, name: playlist.name, rule: playlist.rule?.jsonText,
            summary: try await context.items.totals(of: query).summary(of: playlist.id),
            tools: Forms.bulk(
                tags: try await context.items.tags(), kind: playlist.id == .watchLater ? .video : .episode),
            rows: list.items.isEmpty ? noEpisodes(hasRule: playlist.rule != nil) : list.html)
        return try await Page(title: playlist.name, section: .upNext, content: content).response(for: context)
    }
}
