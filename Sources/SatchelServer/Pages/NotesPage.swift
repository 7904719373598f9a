import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Every note, highlight and bookmark, item by item.
enum NotesPage {
    static let routes = [
        Route("GET /notes") { context in
            let sections = try await context.notes.withHeadings().map {
                section(on: $0.item, $0.notes, title: $0.item.title)
            }
            let export: HTML =
                "<a class='button' href='\(Link.api("export", "markdown"))' download>\(t("Export all"))</a>"
            let empty = HTML.emptyState(
                icon: "note", t("No notes yet"),
                t(
                    "While you read, select a passage to highlight it or write about it. While you listen, add a bookmark."
                ))
            let content: HTML =
                "<header><h1>\(t("Notes"))</h1>\(if: !sections.isEmpty, export)</header>\(sections)\(if: sections.isEmpty, empty)"
            return try await Page(title: t("Notes"), section: .library, content: content).response(for: context)
        }
    ]

    static func section(on item: LibraryItem, _ notes: [Note], title: String) -> HTML {
        """
        <section class="annotations" data-key="notes:\(item.id)" aria-label="\(title)"><header><h2>\(title)</h2>
        <a href="\(Link.api("export", "markdown").with("item", item.id))" download>\(t("Export"))</a></header>
        <ul>\(each: notes, { entry($0, on: item) })</ul></section>
        """
    }

    private static func entry(_ note: Note, on item: LibraryItem) -> HTML {
        let content = note.content
        let label = item.metadata.label(of: note) ?? t("Open")
        let target =
            item.kind.traits.opensIn == .reader ? Link("items", note.item, "read").with("note", note.id) : item.link
        let place: HTML = "<a href='\(target)'\(item.seeking(to: content.seconds))>\(label)</a>"
        let map = (try? Position.known(latitude: content.latitude, longitude: content.longitude))?.mapURL
        let delete = Button(
            t("Delete the note"), icon: "trash", does: [Intent(item: note.item, action: .note(id: note.id, nil))],
            undo: [Intent(item: note.item, action: .note(id: note.id, content))], notice: t("Note deleted"))
        return """
            <li class="card" data-key="\(note.id)">\(with: content.quote, { "<blockquote dir='auto'\(attribute: "data-color", content.color?.rawValue)>\($0)</blockquote>" })
            \(with: content.text, { "<p class='written' dir='auto'>\($0)</p>" })
            \(each: note.otherTexts, { "<p class='written quiet' dir='auto'>\(t("Another version: {text}", ["text": $0]))</p>" })
            \(with: content.picture, { "<a href='\(Link.api("pictures", $0))' target='_blank'><img src='\(Link.api("pictures", $0).with("size", "640"))' alt='\(t("Photo"))'></a>" })
            <header><p class="facts">\(.facts(place, "\(day: note.at)", .outsideLink(t("Map"), to: map)))</p>\(delete.html(.round))</header></li>
            """
    }
}
