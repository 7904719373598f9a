import HTML
import SatchelBase
import SatchelModel

/// The markup that `Web/offline/screens` fills. It is made by the functions that make the server's own pages, with a
/// `{slot}` in place of each value.
///
/// It is an asset, so a script always gets the templates of its own version. For the same reason no template can use
/// `Assets.path`: the version depends on them.
enum OfflineTemplates {
    static let folder = "templates/"

    /// Stands for any rank in a button's changes, where a slot cannot go because a rank is a number.
    private static let anyRank = 0.0

    static func assetName(for language: Language) -> String { "\(folder)\(language.tag).html" }

    static var assets: [(String, [UInt8])] {
        Languages.all.map { language in
            (assetName(for: language), Language.$current.withValue(language) { html.bytes })
        }
    }

    static var html: HTML {
        "\(parts)\(labels)\(rows)\(buttons)\(openers)\(each: Item.Kind.allCases, partsOfKind)\(itemScreens)\(listScreens)\(listeningScreens)"
    }

    static func template(_ name: String, attributes: HTML = "", _ content: HTML) -> HTML {
        "<template id='\(name)'\(attributes)>\(content)</template>\n"
    }

    /// An item whose id and title are slots.
    static func standIn(_ kind: Item.Kind = .episode, _ change: (inout LibraryItem) -> Void = { _ in }) -> LibraryItem {
        var item = LibraryItem(id: "{id}", metadata: Item(kind: kind, title: "{title}"))
        change(&item)
        return item
    }

    private static var parts: [HTML] {
        let link = Link.library.with("{field}", "{value}")
        return [
            template("view", Page.view(source: "{source}", "{content}")),
            template("section", .section("{title}", key: "{title}", ItemList.list(look: "rows", ["{rows}"]))),
            template("empty", .emptyState(icon: "offline", "{title}", "{text}")),
            template("summary", "<p class='facts'>{text}</p>"),
            template("spoken-passage", spokenPassage),
            template("hint", "<p class='hint'>{text}</p>"),
            template("chip", .chip("{title}", to: link, isCurrent: false)),
            template("current-chip", .chip("{title}", to: link, isCurrent: true)),
            template("image", ArtworkPlaceholder.image(at: "{source}")),
            template("place-artwork", PlaceView.artwork(icon: "{icon}", photo: nil)),
        ]
    }

    private static var spokenPassage: HTML {
        "<a class='passage' href='\(Link.item("{id}"))' data-seek='{seconds}' data-seek-in='{json}' dir='auto'><small>{place}</small> {text}</a>"
    }

    private static var labels: [HTML] {
        let label = { (value: String, text: String) -> HTML in "<data value='\(value)'>\(text)</data>" }
        return [
            template("kinds", "\(Item.Kind.allCases.map { label($0.rawValue, $0.view.pluralTitle) })"),
            template("categories", "\(PlaceCategory.allCases.map { label($0.rawValue, $0.title) })"),
        ]
    }

    private static var rows: [HTML] {
        let title = ItemRow.title("{title}", link: .item("{id}"), opensBeside: false)
        let standard = ItemRow.layout(
            artwork: "{artwork}", facts: "{facts}", title: title, details: "{details}", opener: "{opener}",
            buttons: .actions("{buttons}"))
        let place = PlaceView.rowLayout(
            artwork: "{artwork}", origin: "{origin}", title: title, facts: "{facts}", note: nil,
            buttons: .actions("{buttons}"))
        return [("row", standard), ("place-row", place)].map { name, content in
            template(
                name,
                ItemList.entry(
                    id: "{id}", rank: "{rank}", playlistRank: "{playlistRank}", position: "{position}", look: "{look}",
                    "{checkbox}\(content)"))
        }
    }

    private static var buttons: [HTML] {
        let playlist = ListID(rawValue: "{playlist}")
        let plain = ItemButtons(standIn())
        let queued = ItemButtons(standIn { $0.state.queueRank = anyRank })
        let saved = ItemButtons(standIn { $0.state.playlistRanks = [ListID.watchLater.rawValue: anyRank] })
        let listed = ItemButtons(standIn { $0.state.playlistRanks = [playlist.rawValue: anyRank] })
        return [
            template("queue", plain.queue.html(.round)),
            template("queue-from-inbox", ItemButtons(standIn { $0.state.isInInbox = true }).queue.html(.round)),
            template("unqueue", queued.queue.html(.round)),
            template("unqueue-by-swipe", queued.queue.pressed(bySwiping: .left).html(.round)),
            template("watch-later", plain.watchLater.html(.round)),
            template(
                "watch-later-from-inbox", ItemButtons(standIn { $0.state.isInInbox = true }).watchLater.html(.round)),
            template("unwatch-later", saved.watchLater.html(.round)),
            template("dismiss", plain.dismiss.html(.round)),
            template("put-away", plain.putAway.html(.round)),
            template("remove-from-playlist", listed.remove(from: playlist).html(.round)),
            template("more-actions", ItemList.moreActions(for: "{id}")),
            template("download", "\(ItemButtons(standIn { $0.metadata.mediaURL = "" }).download?.html(.round))"),
            template("delete-download", "\(ItemButtons(standIn { $0.fileBytes = 1 }).download?.html(.round))"),
            template("favorite", plain.favorite.html(.round)),
            template("unfavorite", ItemButtons(standIn { $0.state.tags = [.favorite] }).favorite.html(.round)),
            template("untag-favorite", plain.untag(.favorite).html(.chip)),
            template("untag", plain.untag(Tag(key: "{tag}")).html(.chip)),
            template("reorder", ItemList.reorderHandle(for: "{title}")),
        ]
    }

    private static var openers: [HTML] {
        func play(showsProgress: Bool) -> HTML {
            PlayButton(
                source: Link("packed", "{id}", "file").text, title: "{title}", label: "{label}", json: "{json}",
                duration: "{duration}", position: "{position}", showsProgress: showsProgress
            ).html
        }
        func read(_ label: String, spoken: String) -> HTML {
            "<a class='play' href='\(Link("items", "{id}", "read"))' aria-label='\(spoken)'>\(icon: "book")\(label)</a>"
        }
        return [
            template("play", play(showsProgress: false)),
            template("resume", play(showsProgress: true)),
            template("read", read(t("Read", context: "verb"), spoken: t("Read {title}", ["title": "{title}"]))),
            template("read-on", read(t("Continue"), spoken: t("Continue {title}", ["title": "{title}"]))),
            template("caption", ItemRow.caption("{text}")),
            template("not-packed", "<span class='state'>\(icon: "offline")\(t("Needs a connection"))</span>"),
        ]
    }

    private static func partsOfKind(_ kind: Item.Kind) -> HTML {
        func finishButton(_ change: (inout LibraryItem) -> Void) -> HTML {
            ItemButtons(standIn(kind, change)).played.html(.round)
        }
        let placeholder = kind.view.placeholder
        let artwork = template(
            "artwork-\(kind.rawValue)", attributes: " data-letter-count='\(placeholder.letterCount)'",
            placeholder.html(hue: "{hue}", initial: "{initial}", image: "{image}"))
        let checkbox = template(
            "checkbox-\(kind.rawValue)", ItemList.checkbox(id: "{id}", title: "{title}", kind: kind))
        guard kind.traits.canBeFinished else { return "\(artwork)\(checkbox)" }
        let finishButtons = [
            template("finish-\(kind.rawValue)", finishButton { _ in }),
            template("finish-queued-\(kind.rawValue)", finishButton { $0.state.queueRank = anyRank }),
            template("unfinish-\(kind.rawValue)", finishButton { $0.state.isPlayed = true }),
        ]
        return "\(artwork)\(checkbox)\(finishButtons)"
    }
}
