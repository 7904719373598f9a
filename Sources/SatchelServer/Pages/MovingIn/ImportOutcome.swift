import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// What arrived and what did not, from one file or several. It keeps only as much of each list as a page can show.
struct ImportOutcome: Sendable {
    /// The beginning of a list, and its length.
    private struct Excerpt<Element: Sendable>: Sendable {
        /// The rest of a long list is folded away, so that it does not push the next off the screen.
        private static var unfoldedLimit: Int { 3 }

        let limit: Int
        private(set) var shown: [Element] = []
        private(set) var count = 0

        mutating func append(_ elements: [Element]) {
            shown += elements.prefix(limit - shown.count)
            count += elements.count
        }

        func list(_ row: (Element) -> HTML) -> HTML {
            let rest = t("and {count} more", plural: "and {count} more", count: count - shown.count)
            let more: HTML = "\(if: count > shown.count, "<li class='quiet'>\(rest)</li>")"
            guard count > Self.unfoldedLimit * 2 else { return "<ul>\(shown.map(row))</ul>" }
            let folded: HTML = "<ul>\(shown.dropFirst(Self.unfoldedLimit).map(row))\(more)</ul>"
            return
                "<ul>\(shown.prefix(Self.unfoldedLimit).map(row))</ul>\(.disclosure(t("Show all {count}", ["count": count]), folded))"
        }
    }

    private var summary = AddSummary()
    private var items = Excerpt<LibraryItem>(limit: 120)
    private var failures = Excerpt<Failure>(limit: 1000)
    private var waiting = Excerpt<Message>(limit: 1000)
    private var skipped = Excerpt<Message>(limit: 1000)

    init(_ report: AddReport = AddReport()) {
        add(report)
    }

    mutating func add(_ report: AddReport) {
        summary.add(report.summary)
        items.append(report.entries.map(\.item))
        failures.append(report.failures)
        waiting.append(report.waiting)
        skipped.append(report.omissions + report.skipped)
    }

    var title: String {
        let arrivals = summary.arrivals
        let added =
            switch arrivals.count {
            case 0: t("Nothing new was added")
            case 1: t("Added {amount}", ["amount": arrivals[0]])
            default: t("Added to your library")
            }
        guard failures.count > 0 else { return added }
        return t(
            "{added}, with {count} problem", plural: "{added}, with {count} problems", count: failures.count,
            ["added": added])
    }

    var html: HTML {
        let kinds = items.shown.map(\.kind).withoutRepeats()
        let all = Link.library.with("kind", kinds.first?.rawValue)
        let style = kinds.count == 1 ? kinds[0].view.listStyle : .tiles
        // A place has no artwork to make a tile of.
        let shown = items.shown.filter { kinds.count == 1 || $0.kind != .place }
        return """
            <h1>\(title)</h1>\(each: summary.remarks, { "<p class='quiet'>\($0.asSentence)</p>" })
            <div class="report">\(if: summary.arrivals.count > 1, Self.card(t("What arrived"), id: "arrived", summary.arrivals))
            \(if: failures.count > 0, problems)
            \(if: waiting.count > 0, SettingsPage.card(t("Waiting"), id: "waiting", waiting.list(Self.row)))
            \(if: skipped.count > 0, SettingsPage.card(t("Left out"), id: "left-out", skipped.list(Self.row)))</div>
            <p class="toolbar"><a class="button primary" href="\(Link.home)">\(t("Done"))</a></p>
            \(ItemList(kept: shown, style: style).html)
            \(if: items.count > shown.count, "<a class='hint' href='\(all)'>\(t("See all in the library"))</a>")
            """
    }

    static func card(_ title: String, id: String, _ amounts: [Message]) -> HTML {
        SettingsPage.card(
            title, id: id, "<ul class='amounts'>\(each: amounts, { "<li>\($0.translated.capitalizedFirst)</li>" })</ul>"
        )
    }

    static func list(_ messages: [Message]) -> HTML {
        var excerpt = Excerpt<Message>(limit: 1000)
        excerpt.append(messages)
        return excerpt.list(row)
    }

    private static func row(_ message: Message) -> HTML { "<li>\(message.asSentence)</li>" }

    private var problems: HTML {
        let list = failures.list { failure in
            "<li><b>\(failure.title)</b><p class='error'>\(Problem(failure.error).detail.asSentence) \(failure.outcome?.asSentence)</p></li>"
        }
        let mend: HTML = "<a href='\(Link.settings)#feeds'>\(t("Mend failing feeds in Settings"))</a>"
        return SettingsPage.card(
            t("What went wrong"), id: "problems",
            "\(list)\(if: items.shown.contains { $0.show?.lastError != nil }, mend)")
    }
}
