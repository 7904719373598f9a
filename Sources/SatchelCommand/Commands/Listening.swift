import SatchelBase
import SatchelLibrary

extension Command {
    private static let days = Option(name: "days", value: "N", help: "How many days, up to today (default: 30)")

    static let playlists = Command(name: "playlists", summary: "List the playlists") { context in
        let (library, user) = try await context.open()
        let playlists = try await library.playlists(of: user).summaries()
        if context.wantsJSON { return try context.terminal.print(json: playlists) }
        if playlists.isEmpty { context.terminal.note("No playlists yet. The web app makes them, under Up next.") }
        let columns = [
            Table.Column(title: "PLAYLIST", canShrink: true), Table.Column(title: "MADE"),
            Table.Column(title: "EPISODES", isRightAligned: true), Table.Column(title: "LEFT", isRightAligned: true),
        ]
        let rows = playlists.map { summary in
            let totals = summary.totals
            let count = String(totals.count) + (totals.hasMore == true ? "+" : "")
            let made = summary.playlist.rule == nil ? "by hand" : "by rule"
            return [summary.playlist.name, made, count, totals.remainingSeconds.map(Readable.clock) ?? ""]
        }
        try context.terminal.print(Table(columns: columns, rows: rows))
    }

    static let stats = Command(
        name: "stats", summary: "Show how long you have listened, and to what",
        discussion: "With --json it also has each day, and each episode that was heard on it.", options: [days]
    ) { context in
        let dayCount = try context.arguments.count(days) ?? 30
        guard dayCount <= History.dayLimit else {
            throw context.arguments.error("--days is at most \(History.dayLimit)")
        }
        let (library, user) = try await context.open()
        let statistics = try await library.history(of: user).statistics(dayCount: dayCount)
        if context.wantsJSON { return try context.terminal.print(json: statistics) }
        let spent = Readable.clock(statistics.spentSeconds)
        let saved = Readable.clock(statistics.savedSeconds)
        context.terminal.note("In \(Readable.count(dayCount, "day")): \(spent) listened, and \(saved) saved.")
        let columns = [Table.Column(title: "SHOW", canShrink: true), Table.Column(title: "TIME", isRightAligned: true)]
        try context.terminal.print(
            Table(columns: columns, rows: statistics.shows.map { [$0.title, Readable.clock($0.seconds)] }))
    }
}
