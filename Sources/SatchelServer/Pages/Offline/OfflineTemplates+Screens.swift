import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

extension OfflineTemplates {
    static var itemScreens: [HTML] {
        let top: HTML = """
            \(ItemScreen.hero(artwork: "{artwork}", title: "{title}", by: "{origin}", facts: "{facts}"))
            \(ItemScreen.toolbar(opener: "{opener}", buttons: "{buttons}"))
            \(Forms.tags(of: "{id}", chips: ["{tags}"], known: []))
            """
        let item: HTML = "\(top){keep}{companions}\(ItemScreen.notes("{notes}"))"
        let place: HTML = "\(top){note}{map}<p class='facts'>{position}</p>{visits}{removal}"
        let photo: HTML = """
            <div class="photo whole"><img src="{source}" alt="{title}">\(PhotoScreen.enlargeButton(source: "{source}"))</div>
            <h1>{title}</h1><p class="by">{origin}</p>\(ItemScreen.toolbar(opener: "{keep}", buttons: "{buttons}"))
            {attribution}\(Forms.tags(of: "{id}", chips: ["{tags}"], known: []))
            """
        let show: HTML = """
            \(ItemScreen.hero(artwork: "{artwork}", title: "{title}", by: "{origin}", facts: ""))
            \(ItemScreen.toolbar(opener: "{opener}", buttons: ""))
            \(Forms.tags(of: "{id}", chips: ["{tags}"], known: []))
            \(.disclosure(t("Playback"), PreferencesForm(show: "{id}").html)){content}
            """
        let corrected = standIn(.place) {
            $0.metadata.details = .place(PlaceDetails(category: "{category}", note: "{note}"))
        }
        return [
            template("item", ItemScreen.article(id: "{id}", exit: .library, item)),
            template("show", show),
            template("photo", ItemScreen.article(id: "{id}", isNarrow: true, exit: .library, photo)),
            template("attribution", PhotoScreen.attribution("{text}")),
            template("keep", DevicePage.keepButton("{subject}")),
            template("directions", PlaceScreen.directionsLink(to: "{position}", url: "{url}")),
            template("bookmarks", .section(t("Bookmarks"), key: "bookmarks", "<div data-keep>{rows}</div>")),
            template("chapters", EpisodeView.chapters),
            template("transcript", EpisodeView.transcript),
            template("place", ItemScreen.article(id: "{id}", exit: .places, place)),
            template("place-note", PlaceScreen.note("{note}")),
            template(
                "remove-place",
                "<div class='toolbar'>\(PlaceScreen.editLink(for: "{id}"))\(ItemButtons(standIn(.place)).remove.html())</div>"
            ),
            template("share", ShareForm.screen(id: "{id}", title: "{title}", "{content}")),
            template("share-form", ShareForm.offlineCard),
            template("share-with-nobody", ShareForm.nobodyElse),
            template("checkin", PlaceForm(item: nil, map: nil).screen),
            template("correction", PlaceForm(item: corrected, map: nil).screen),
        ] + [BookFormat.epub, .pdf].map { template("\($0.rawValue)-reader", reader(of: $0)) }
    }

    static var listScreens: [HTML] {
        let tabs: HTML = "\(LibraryPage.kindTabs(["{kinds}"]))\(LibraryPage.tagTabs(["{tags}"]))"
        let search: HTML = """
            <h1 class="unseen">\(t("Search"))</h1>
            <form class="search" id="offline-search" role="search" action="\(Link.search)" data-in-place>\(icon: "search")\
            <input type="search" name="q" value="{words}" placeholder="\(t("Search this device"))" aria-label="\(t("Search"))" \
            autocomplete="off" autocapitalize="none" autofocus></form>{content}
            """
        let area = Fields(PlacesPage.areaNames.map { ($0, "{\($0)}") })
        let wayHome: HTML = """
            <div class="hint centred"><a class="button" href="\(Link.home)">\(icon: "home")\(t("What is on this device"))</a></div>
            """
        return [
            template("home", "<h1>\(t("Home"))</h1>{content}"),
            template("library", "\(HTML.pageHeader(t("Library"), tools: Forms.bulk(tags: [])))\(tabs){content}"),
            template("search", search),
            template(
                "results-header",
                "<header><h2>\(t("Results"))</h2><div class='tools'>\(Forms.bulk(tags: []))</div></header>"),
            template("places", "\(PlacesPage.header){content}"),
            template("place-filters", PlacesPage.filterForm(Fields(), PlacesPage.areaFilter(area, title: "{title}"))),
            template("towns", "<h1>\(t("Towns"))</h1>{content}\(TownsPage.credit)"),
            template("country", TownsPage.section(title: "{title}", link: nil, entries: ["{entries}"])),
            template(
                "town-entry",
                TownsPage.entry(town: "{town}", region: "{region}", country: "{country}", facts: "{facts}")),
            template("town-credit", TownsPage.credit),
            template("rows", ItemList.list(look: "rows", ["{rows}"])),
            template("more", MorePage.content),
            template("playback", SettingsPage.page(of: .playback, SettingsPage.playback)),
            template("settings", SettingsPage.offline),
            template("way-home", wayHome),
        ] + maps
    }

    /// For each role, with OpenStreetMap's credit and with the owner's.
    private static var maps: [HTML] {
        ["places", "place"].flatMap { role in
            [("", nil), ("-credited", "{credit}")].map { suffix, credit in
                let frame = MapFrame(tiles: "{tiles}", tileCredit: credit)
                return template("\(role)-map\(suffix)", frame.html(role: role, position: "{position}", icon: "{icon}"))
            }
        }
    }

    static var listeningScreens: [HTML] {
        let shelves = [(ListeningTab.queue, ItemQuery.Shelf.queue), (.inbox, .inbox)].flatMap { tab, shelf in
            let clear = ShelfPage.clearButton(for: shelf, at: Link("shelves", shelf.rawValue, "clear"))
            return [
                template("\(tab.rawValue)-screen", "\(tab.header(tools: Forms.bulk(tags: [], shelf: shelf))){content}"),
                template(
                    "\(tab.rawValue)-toolbar",
                    ShelfPage.toolbar(summary: "{summary}", isPlayable: shelf == .queue, clear)),
                template("\(tab.rawValue)-empty", .emptyState(icon: "check", t("Nothing here"), shelf.hint)),
            ]
        }
        let playlists = [("hand", false), ("rule", true)].flatMap { name, hasRule in
            let screen = PlaylistPages.screen(
                id: "{id}", name: "{name}", rule: hasRule ? "{rule}" : nil, summary: "{summary}",
                tools: Forms.bulk(tags: [], kind: .episode), rows: "{content}")
            return [
                template("\(name)-playlist", screen),
                template(
                    "\(name)-playlist-entry",
                    PlaylistPages.entry(id: "{id}", name: "{name}", hasRule: hasRule, summary: "{summary}")),
                template("\(name)-playlist-empty", PlaylistPages.noEpisodes(hasRule: hasRule)),
            ]
        }
        let watchLater = PlaylistPages.screen(
            id: ListID.watchLater.rawValue, name: "{name}", rule: nil, summary: "{summary}",
            tools: Forms.bulk(tags: [], kind: .video), rows: "{content}")
        return shelves + playlists + [
            template("watch-later-playlist", watchLater),
            template("inbox-filters", ShelfPage.filters(shows: [], tags: [], chosen: Fields())),
            template("playlists-screen", PlaylistPages.index("{content}")),
            template("playlists-empty", PlaylistPages.noPlaylists),
            template("history-screen", "\(ListeningTab.history.header()){content}"),
            template("menu", "<ul class='menu'>{entries}</ul>"),
        ]
    }

    private static func reader(of format: BookFormat) -> HTML {
        let book = standIn(.book) {
            $0.metadata.mediaType = format.mediaType
            $0.metadata.details = .book(BookDetails())
        }
        return ReaderFrame(item: book, format: format).html
    }
}
