import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A book in the library.
struct BookScreen {
    let parts: BookParts
    let summary: HTML?
    let knownTags: [TagCount]
    let notes: [Note]

    private var item: LibraryItem { parts.item }
    private var id: String { item.id }

    /// A book that is not in the library.
    static func preview(of book: Item, summary: HTML?) -> HTML {
        let facts = HTML.facts(
            .text(book.bookFormat.title), .text(book.book?.language.map(Facet.languageName)),
            .outsideLink(t("Source"), to: book.url))
        return """
            \(ItemScreen.hero(of: .found(book), facts: facts))\
            <div class='toolbar'>\(AnyItem.found(book).addButton(isPrimary: true))</div>\(about(summary))
            """
    }

    static func about(_ summary: HTML?) -> HTML? {
        summary.map { "<div class='notes' dir='auto'>\($0)</div>" }
    }

    var html: HTML {
        let buttons = ItemButtons(item)
        let hero = parts.hero(
            facts: .text((item.book?.formats ?? [item.bookFormat]).map(\.title).joined(separator: ", ")),
            .text(item.book?.pageCount.map { t("{count} page", plural: "{count} pages", count: $0) }),
            .text(item.fileBytes.map(Quantity.bytes)), .outsideLink(t("Source"), to: item.url))
        return """
            \(hero)
            \(ItemScreen.toolbar(opener: read, buttons: "\(buttons.played.html(.round))\(buttons.favorite.html(.round))"))
            \(if: read != nil, DevicePage.keepButton("item:" + id))\(parts.rating)
            \(Self.fileStatus(of: item))\(formatNotice)\(Forms.tags(of: item, known: knownTags))\(parts.related)\(Self.about(summary))
            \(if: !notes.isEmpty, NotesPage.section(on: item, notes, title: t("Notes")))
            \(parts.editing)
            <div class="toolbar">\(otherFormat)\(if: item.file != nil, copies)\(buttons.remove.html())</div>
            """
    }

    private var copies: HTML {
        let formats = item.book?.formats ?? []
        let links = formats.map { format -> HTML in
            let file = Link.api("items", id, "file").with("format", format.rawValue)
            let label = formats.count == 1 ? t("Save a copy") : t("Save the {format}", ["format": format.title])
            return "<a class='button' href='\(file)' download='\(item.title).\(format.rawValue)'>\(label)</a>"
        }
        return "\(links)"
    }

    private var otherFormat: HTML? {
        guard item.otherReadableFormat != nil else { return nil }
        let formats = [item.bookFormat, item.otherReadableFormat].compactMap { $0 }.filter(Books.canOpen)
        let links = formats.filter { $0 != item.formatLastRead }.map { format -> HTML in
            let reader = Link("items", id, "read").with("format", format.rawValue)
            return "<a class='button' href='\(reader)'>\(t("Read the {format}", ["format": format.title]))</a>"
        }
        return "\(links)"
    }

    /// Why there is no button to read it.
    private var formatNotice: HTML? {
        let format = item.bookFormat
        guard item.file != nil, !Books.canOpen(format) else { return nil }
        let text =
            format.opening == .converted
            ? t(
                "To read {format} files here, install Calibre on the server. An e-reader can fetch this one as it is.",
                ["format": format.title])
            : t(
                "Satchel cannot show {format} files. An e-reader can fetch this one as it is.", ["format": format.title]
            )
        return "<p class='hint'>\(text)</p>"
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
        guard item.isDownloadable, Books.canOpen(item.bookFormat) else { return nil }
        let label = item.location == nil ? t("Read", context: "verb") : t("Continue")
        return
            "<button form='act' class='button primary' formaction='\(Link("items", id, "read"))'>\(icon: "book")\(label)</button>"
    }
}

extension LibraryItem {
    var readingProgress: HTML? {
        guard metadata.book != nil else { return nil }
        guard isDownloadable else { return "<span class='error'>\(t("File missing"))</span>" }
        if state.isPlayed { return .text(t("Finished")) }
        if let position = state.positionSeconds, position > 0, let duration = metadata.durationSeconds {
            return .text(t("{length} left", ["length": Quantity.length(seconds: max(Double(duration) - position, 0))]))
        }
        return state.location?.progress.map { .text(t("{percent}% read", ["percent": Int(($0 * 100).rounded())])) }
    }

    /// The reader shows a book's PDF, and one other of its formats.
    var otherReadableFormat: BookFormat? {
        let candidates: [BookFormat] = metadata.bookFormat == .pdf ? [.epub, .cbz] : [.pdf]
        return candidates.first { metadata.book?.formats?.contains($0) == true }
    }

    var formatLastRead: BookFormat { readableFormat(state.location?.format) }

    /// The one that is asked for if the reader can show it, and otherwise the usual one.
    func readableFormat(_ asked: BookFormat?) -> BookFormat {
        otherReadableFormat.flatMap { $0 == asked ? $0 : nil } ?? metadata.bookFormat
    }

    /// The passage that a search found, as a link that opens the book there.
    var passageLink: HTML? {
        guard let match else { return nil }
        let inBook = Link("items", id, "read").with("section", match.section.map(String.init))
            .with("find", match.note == nil ? match.text : nil).with("note", match.note)
        let target = kind.traits.opensIn == .reader && (match.section != nil || match.note != nil) ? inBook : link
        let bookmark = match.startSeconds.map { t("Your bookmark at {time}", ["time": Readable.clock(Int($0))]) }
        let moment = [match.speaker, match.startSeconds.map { Readable.clock(Int($0)) }].compactMap { $0 }
        let spoken = moment.joined(separator: ", ").nonEmpty
        let place = match.note == nil ? spoken ?? metadata.label(ofSection: match.section) : bookmark ?? t("Your note")
        let isInText = kind.traits.opensIn == .reader && match.note == nil && match.section != nil
        let others = isInText ? Link("items", id, "read").with("find", match.text) : nil
        return """
            <a class='passage' href='\(target)'\(seeking(to: match.startSeconds)) dir='auto'><small>\(place)</small> …\(match.before)<mark>\(match.text)</mark>\(match.after)…</a>\
            \(with: others, { "<a class='all-passages' href='\($0)'>\(t("All passages in this book"))</a>" })
            """
    }
}
