import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A book in the library.
struct BookScreen {
    let item: LibraryItem
    let summary: HTML?
    let knownTags: [TagCount]
    let notes: [Note]

    private var id: String { item.id }

    /// A book that is not in the library.
    static func preview(of book: Item, summary: HTML?) -> HTML {
        "\(hero(of: .found(book)))<div class='toolbar'>\(AnyItem.found(book).addButton(isPrimary: true))</div>\(about(summary))"
    }

    private static func hero(of item: AnyItem) -> HTML {
        let facts = HTML.facts(
            .text(item.bookFormat.title),
            .text(item.book?.pageCount.map { t("{count} page", plural: "{count} pages", count: $0) }),
            .text(item.book?.language), .text(item.kept?.fileBytes.map(Quantity.bytes)), item.kept?.readingProgress,
            .outsideLink(t("Source"), to: item.url))
        return ItemScreen.hero(of: item, facts: facts)
    }

    private static func about(_ summary: HTML?) -> HTML? {
        summary.map { "<div class='notes' dir='auto'>\($0)</div>" }
    }

    var html: HTML {
        let buttons = ItemButtons(item)
        let copy: HTML =
            "<a class='button' href='\(Link.api("items", id, "file"))' download='\(item.title).\(item.bookFormat.rawValue)'>\(t("Save a copy"))</a>"
        return """
            \(Self.hero(of: .kept(item)))
            \(ItemScreen.toolbar(opener: read, buttons: "\(buttons.played.html(.round))\(buttons.favorite.html(.round))"))
            \(if: item.isDownloadable, DevicePage.keepButton("item:" + id))
            \(Self.fileStatus(of: item))\(Forms.tags(of: item, known: knownTags))\(Self.about(summary))
            \(if: !notes.isEmpty, NotesPage.section(on: item, notes, title: t("Notes")))
            \(.disclosure(t("Edit"), editing))
            <div class="toolbar">\(if: item.file != nil, copy)\(buttons.remove.html())</div>
            """
    }

    /// Why it cannot be read yet, and what to do about that.
    static func fileStatus(of item: LibraryItem) -> HTML? {
        guard item.file == nil else { return nil }
        let attach = Forms.upload(t("Attach a file"), to: .api("items", item.id, "file", method: "PUT"))
        guard item.mediaURL != nil else {
            return
                "<p class='error' role='alert'>\(t("Its file is missing. If it was moved within its folder, a refresh finds it."))</p><div class='toolbar'>\(attach)</div>"
        }
        guard item.download?.error != nil else { return item.downloadStatus }
        return
            "<p role='alert'><b>\(t("This book's link does not work."))</b></p>\(item.downloadStatus)<div class='toolbar'>\(attach)</div>"
    }

    private var read: HTML? {
        guard item.isDownloadable else { return nil }
        let label = item.location == nil ? t("Read", context: "verb") : t("Continue")
        return
            "<button form='act' class='button primary' formaction='\(Link("items", id, "read"))'>\(icon: "book")\(label)</button>"
    }

    private var editing: HTML {
        let form = HTML.form(
            to: Link("items", id, "edit"), notice: t("Saved"),
            """
            \(.field(t("Title"), name: "title", value: item.title))
            \(.field(t("Authors, with ; between them"), name: "creators", value: item.creators.joined(separator: "; ")))
            \(.field(t("Language"), name: "language", value: item.book?.language))<button class="button primary">\(t("Save"))</button>
            """)
        return
            "\(form)<div class='toolbar'>\(Forms.upload(t("Change the cover"), to: Link("items", id, "cover")))</div>"
    }
}

extension LibraryItem {
    var readingProgress: HTML? {
        guard metadata.book != nil else { return nil }
        if state.isPlayed { return .text(t("Finished")) }
        return state.location?.progress.map { .text(t("{percent}% read", ["percent": Int(($0 * 100).rounded())])) }
    }

    /// The passage that a search found, as a link that opens the book there.
    var passageLink: HTML? {
        guard let match else { return nil }
        let inBook = Link("items", id, "read").with("section", match.section.map(String.init))
            .with("find", match.note == nil ? match.text : nil).with("note", match.note)
        let target = kind.traits.opensIn == .reader && (match.section != nil || match.note != nil) ? inBook : link
        let bookmark = match.startSeconds.map { t("Your bookmark at {time}", ["time": Readable.clock(Int($0))]) }
        let place = match.note == nil ? metadata.label(ofSection: match.section) : bookmark ?? t("Your note")
        let isInText = kind.traits.opensIn == .reader && match.note == nil && match.section != nil
        let others = isInText ? Link("items", id, "read").with("find", match.text) : nil
        return """
            <a class='passage' href='\(target)'\(seeking(to: match.startSeconds)) dir='auto'><small>\(place)</small> …\(match.before)<mark>\(match.text)</mark>\(match.after)…</a>\
            \(with: others, { "<a class='all-passages' href='\($0)'>\(t("All passages in this book"))</a>" })
            """
    }
}
