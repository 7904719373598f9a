import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A book, whether it is in the library or not.
struct BookScreen {
    let item: Item
    let book: BookDetails
    let summary: HTML?
    var knownTags: [TagCount] = []
    var notes: [Note] = []

    private var id: String { item.id ?? "" }

    var html: HTML {
        let facts = HTML.facts(
            item.isPDF ? "PDF" : "EPUB", .text(book.pageCount.map { Readable.count($0, "page") }), .text(book.language),
            .text(item.fileBytes.map(Readable.bytes)), item.readingProgress, .outsideLink("Source", to: item.url))
        let about: HTML? = summary.map { "<div class='notes' dir='auto'>\($0)</div>" }
        guard item.id != nil else {
            return
                "\(ItemScreen.hero(of: item, facts: facts))<div class='toolbar'>\(item.addButton(isPrimary: true))</div>\(about)"
        }
        let buttons = ItemButtons(item)
        let copy: HTML =
            "<a class='button' href='\(Link.api("items", id, "file"))' download='\(item.title).\(item.isPDF ? "pdf" : "epub" as String)'>Save a copy</a>"
        return """
            \(ItemScreen.hero(of: item, facts: facts))
            <div class="toolbar">\(read)<span class="actions">\(buttons.played.html(.round))\(buttons.favorite.html(.round))</span></div>
            \(if: item.isDownloadable, DevicePage.keepButton("item:" + id))
            \(Self.fileStatus(of: item))\(Forms.tags(of: item, known: knownTags))\(about)
            \(if: !notes.isEmpty, NotesPage.section(on: item, notes, title: "Notes"))
            \(.disclosure("Edit", editing))
            <div class="toolbar">\(if: item.file != nil, copy)\(buttons.remove.html())</div>
            """
    }

    /// Why it cannot be read yet, and what to do about that.
    static func fileStatus(of item: Item) -> HTML? {
        guard item.file == nil else { return nil }
        let attach = Forms.upload("Attach a file", to: .api("items", item.id ?? "", "file", method: "PUT"))
        guard item.mediaURL != nil else {
            return
                "<p class='error' role='alert'>Its file is missing. If it was moved within its folder, a refresh finds it.</p><div class='toolbar'>\(attach)</div>"
        }
        guard item.download?.error != nil else { return item.downloadStatus }
        return
            "<p role='alert'><b>This book's link does not work.</b></p>\(item.downloadStatus)<div class='toolbar'>\(attach)</div>"
    }

    private var read: HTML? {
        guard item.isDownloadable else { return nil }
        let label: HTML = book.location == nil ? "Read" : "Continue"
        return
            "<button form='act' class='button primary' formaction='\(Link("items", id, "read"))'>\(icon: "book")\(label)</button>"
    }

    private var editing: HTML {
        let form = HTML.form(
            to: Link("items", id, "edit"), notice: "Saved",
            """
            \(.field("Title", name: "title", value: item.title))
            \(.field("Authors, with ; between them", name: "creators", value: item.creators.joined(separator: "; ")))
            \(.field("Language", name: "language", value: book.language))<button class="button primary">Save</button>
            """)
        return "\(form)<div class='toolbar'>\(Forms.upload("Change the cover", to: Link("items", id, "cover")))</div>"
    }
}

extension Item {
    var readingProgress: HTML? {
        guard let book else { return nil }
        if isPlayed { return "Finished" }
        return book.location?.progress.map { progress -> HTML in "\(Int((progress * 100).rounded()))% read" }
    }

    /// The passage that a search found, as a link that opens the book there.
    var passageLink: HTML? {
        guard let id, let match = book?.match else { return nil }
        let link = Link("items", id, "read").with("section", match.section.map(String.init))
            .with("find", match.note == nil ? match.text : nil).with("note", match.note)
        let place = match.note == nil ? label(ofSection: match.section) : "Your note"
        return
            "<a class='passage' href='\(link)' dir='auto'><small>\(place)</small> …\(match.before)<mark>\(match.text)</mark>\(match.after)…</a>"
    }
}
