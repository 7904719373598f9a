import HTML
import SatchelBase
import SatchelModel

/// The reader's bars and panels. `Web/reader` shows the book between them.
struct ReaderFrame {
    let item: LibraryItem
    let format: BookFormat

    private var isPDF: Bool { format == .pdf }
    /// What places and notes are marked with. Those in the book's usual format have no mark.
    private var mark: String? { format == item.bookFormat ? nil : format.rawValue }

    var html: HTML {
        """
        <article id="reader" data-keep data-key="reader" data-book="\(item.id)" data-format="\(format.rawValue)"\(attribute: "data-other-format", mark)>
        <p class="running" aria-hidden="true"><span data-status="heading" dir="auto"></span></p>
        \(header)\(appearance)
        <div class="sheet" tabindex="0"><p class="hint" aria-busy="true">\(t("Opening…"))</p></div>
        <div class="floating"><div data-panel="notes"></div>\(selection)\(wayBack)</div>
        <p class="running" aria-hidden="true"><span data-status="remainder"></span><span data-status="place"></span></p>
        \(footer)\(contents)\(find)\(noteEditor)\(if: !isPDF, footnote)
        </article>
        """
    }

    private var header: HTML {
        let readAloud = button("readAloud", "volume", t("Read aloud"), "aria-pressed='false' hidden")
        return """
            <header><a class="round" href="\(Link.item(item.id))" aria-label="\(t("Close the book"))">\(icon: "close")</a><h1>\(item.title)</h1>
            \(button("contents", "list", t("Contents")))\(button("find", "search", t("Find")))\(if: !isPDF, readAloud)\
            \(button("bookmark", "bookmark", t("Bookmark"), "aria-pressed='false'"))\(button("note", "note", t("Write a note")))\
            \(button("look", "type", t("Appearance"), "aria-expanded='false'"))</header>
            """
    }

    private var footer: HTML {
        """
        <footer>\(button("previousByButton", "chevron-left", t("Previous page")))
        <div><input type="range" min="0" max="1000" value="0" aria-label="\(t("Place in the book"))">
        <p><span data-status="remainder"></span><output data-status="place"></output></p></div>
        \(if: !isPDF, button("listen", "volume", t("Continue listening"), "hidden"))
        \(button("nextByButton", "chevron-right", t("Next page")))</footer>
        """
    }

    /// The names of its menus are those of `Web/reader/appearance.js`.
    private var appearance: HTML {
        let themes = [
            ("auto", t("Auto", context: "theme")), ("light", t("Light", context: "theme")),
            ("sepia", t("Sepia", context: "theme")), ("dark", t("Dark", context: "theme")),
        ]
        let smaller = button("smaller", "minus", isPDF ? t("Zoom out") : t("Smaller type"))
        let larger = button("larger", "plus", isPDF ? t("Zoom in") : t("Larger type"))
        return """
            <div data-panel="look" hidden><div><span>\(t("Size", context: "of type or a page"))</span>\(smaller)\(larger)</div>
            \(menu("theme", t("Theme"), themes))\(if: !isPDF, typography)</div>
            """
    }

    private var typography: HTML {
        let publishers = [("", t("The publisher's"))]
        let typefaces = [
            ("serif", t("Serif")), ("classic", t("Classic", context: "typeface")), ("sans", t("Sans serif")),
        ]
        let spacings = [("1.25", t("Tight")), ("1.55", t("Normal", context: "line spacing")), ("1.9", t("Loose"))]
        let margins = [("narrow", t("Narrow")), ("normal", t("Normal", context: "margins")), ("wide", t("Wide"))]
        let alignments = [("start", t("Not justified")), ("justify", t("Justified"))]
        return """
            <div class="typography">\(menu("typeface", t("Typeface"), publishers + typefaces))
            \(menu("line-height", t("Line spacing"), publishers + spacings))\(menu("margins", t("Margins"), margins))
            \(menu("alignment", t("Alignment"), publishers + alignments))
            \(menu("flow", t("Layout"), [("pages", t("Pages")), ("scroll", t("Scrolling"))]))</div>
            <div class="fitting">\(menu("fit", t("Fit", context: "a page to the screen"), [("page", t("Whole page")), ("width", t("Width"))]))</div>
            """
    }

    private var selection: HTML {
        let colors = NoteContent.Color.allCases.filter { $0 != .yellow }.map { color -> HTML in
            let label = Self.name(of: color)
            return
                "<button class='round swatch' data-read='highlight' data-color='\(color.rawValue)' aria-label='\(label)' title='\(label)'></button>"
        }
        return """
            <div data-panel="selection" hidden><button class="button" data-read="highlight">\(t("Highlight", context: "verb"))</button>
            \(colors)<button class="button primary" data-read="note">\(t("Note"))</button></div>
            """
    }

    private var wayBack: HTML {
        """
        <div data-panel="origin" hidden><button class="button" data-read="back">\(t("Back to where you were"))</button>\
        \(button("stay", "close", t("Stay here")))</div>
        """
    }

    private var contents: HTML {
        let page: HTML = """
            <form><input type="number" name="page" min="1" placeholder="\(t("Go to page"))" aria-label="\(t("Go to page"))" required>
            <button class="button">\(t("Go", context: "to a page"))</button></form>
            """
        return dialog(
            "contents", t("Contents"),
            """
            <div class="chips"><button class="chip" data-opens-tab="contents">\(t("Chapters"))</button>
            <button class="chip" data-opens-tab="notes">\(t("Bookmarks and notes"))</button></div>
            \(if: isPDF, page)<div class="entries" data-tab="contents"></div><div class="entries" data-tab="notes" hidden></div>
            """)
    }

    private var find: HTML {
        dialog(
            "find", t("Find"),
            """
            <form><input type="search" aria-label="\(t("Find in the book"))" placeholder="\(t("Find in the book"))" enterkeyhint="search" required autofocus>
            <button class="button">\(t("Search"))</button></form><p class="facts" role="status"></p><div class="entries"></div>
            """)
    }

    private var footnote: HTML {
        dialog(
            "footnote", t("Footnote"),
            "<div class='footnote'></div><button class='button' data-go-to-note>\(t("Go to the note"))</button>")
    }

    private var noteEditor: HTML {
        let colors = NoteContent.Color.allCases.map { color -> HTML in
            "<label class='round swatch' data-color='\(color.rawValue)'><input type='radio' name='color' value='\(color.rawValue)' aria-label='\(Self.name(of: color))'></label>"
        }
        return dialog(
            "note", t("Note"),
            """
            <form class="fields"><blockquote dir="auto"></blockquote><div class="colors">\(colors)</div>
            <textarea name="text" rows="5" maxlength="20000" aria-label="\(t("Your note"))" dir="auto" autofocus></textarea>
            <label>\(t("Photo"))<input type="file" name="photo" accept="image/*"></label>
            <label class="check"><input type="checkbox" name="here">\(t("Add where I am"))</label><p class="error" role="alert"></p>
            <div class="toolbar"><button class="button primary">\(t("Save"))</button>
            <button type="button" class="button" data-read="delete">\(t("Delete"))</button></div></form>
            """)
    }

    private static func name(of color: NoteContent.Color) -> String {
        switch color {
        case .yellow: t("Yellow")
        case .green: t("Green")
        case .blue: t("Blue")
        case .pink: t("Pink")
        }
    }

    private func dialog(_ name: String, _ title: String, _ content: HTML) -> HTML {
        """
        <dialog data-panel="\(name)" aria-label="\(title)"><header><h2>\(title)</h2>\(button("close", "close", t("Close")))</header>
        \(content)</dialog>
        """
    }

    private func menu(_ name: String, _ label: String, _ choices: [(String, String)]) -> HTML {
        "<label><span>\(label)</span>\(.menu(name: name, choices))</label>"
    }

    private func button(_ command: String, _ icon: String, _ label: String, _ attributes: HTML = "") -> HTML {
        "<button type='button' class='round' data-read='\(command)' aria-label='\(label)' title='\(label)' \(attributes)>\(icon: icon)</button>"
    }
}
