import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// How long the user has listened, to what, and when. A device keeps a copy of `#history` for when it is offline.
struct HistoryPage {
    static let routes = [
        Route("GET /history") { context in
            let content = HistoryPage(statistics: try await context.statistics()).html
            return try await Page(title: t("History"), section: .upNext, content: content).response(for: context)
        }
    ]

    private static let showLimit = 10
    private static let entryLimit = 200

    let statistics: Statistics

    private var html: HTML {
        let periods = [7, 30, 365].map { count in
            HTML.chip(
                t("{count} day", plural: "{count} days", count: count),
                to: ListeningTab.history.link.with("days", String(count)),
                isCurrent: count == statistics.days.count)
        }
        let empty = HTML.emptyState(
            icon: "play", t("Nothing heard in this time"), t("What you listen to is counted here."))
        return """
            \(ListeningTab.history.header())<nav class="chips" aria-label="\(t("Period"))" data-in-place>\(periods)</nav>
            <div id="history">\(statistics.history.isEmpty ? empty : "\(figures)\(days)\(shows)\(entries)")</div>
            """
    }

    private var figures: HTML {
        """
        <dl class="figures"><div><dt>\(t("Listened"))</dt><dd>\(length(statistics.spentSeconds))</dd></div>
        <div><dt>\(t("Saved by speed and shorter silences"))</dt><dd>\(length(statistics.savedSeconds))</dd></div></dl>
        """
    }

    /// It is drawn as SVG, because the content security policy allows no inline style.
    private var days: HTML {
        let days = statistics.days
        let most = max(days.map(\.seconds).max() ?? 0, 1)
        let bars = days.enumerated().filter { $1.seconds > 0 }.map { index, day -> HTML in
            let height = max(day.seconds * 100 / most, 1)
            return
                "<rect x='\(index * 10 + 1)' y='\(100 - height)' width='8' height='\(height)'><title>\(day.day) · \(length(day.seconds))</title></rect>"
        }
        let caption = t("The longest day: {length}", ["length": length(most)])
        return .section(
            t("By day"), key: "days",
            """
            <svg class="chart" viewBox="0 0 \(days.count * 10) 100" preserveAspectRatio="none" role="img" aria-label="\(caption)">\(bars)</svg>
            <p class="axis"><time datetime="\(days.first?.day)T12:00">\(days.first?.day)</time><span>\(caption)</span><span>\(t("Today"))</span></p>
            """)
    }

    private var shows: HTML {
        let most = max(statistics.shows.first?.seconds ?? 0, 1)
        let rows = statistics.shows.prefix(Self.showLimit).map { show -> HTML in
            """
            <li><a class="title" href="\(Link.item(show.id))">\(show.title)</a><small>\(length(show.seconds))</small>\
            <progress max="\(most)" value="\(show.seconds)" aria-hidden="true"></progress></li>
            """
        }
        return .section(t("By show"), key: "shows", "<ul class='bars'>\(rows)</ul>")
    }

    private var entries: HTML {
        let rows = statistics.history.prefix(Self.entryLimit).map { entry -> HTML in
            let facts = HTML.facts("\(moment: entry.at)", .text(entry.parentTitle))
            return """
                <li><a class="title" href="\(Link.item(entry.item))">\(entry.title)</a><small>\(length(Int(entry.spentSeconds)))</small>\
                <p class="facts">\(facts)</p></li>
                """
        }
        let note = t(
            "These are the latest {count}. The command “satchel stats --json” gives them all.",
            ["count": Self.entryLimit])
        return .section(
            t("What you heard"), key: "entries",
            "<ul class='bars'>\(rows)</ul>\(if: statistics.history.count > Self.entryLimit, "<p class='hint'>\(note)</p>")"
        )
    }

    private func length(_ seconds: Int) -> String { Quantity.length(seconds: Double(seconds)) }
}
