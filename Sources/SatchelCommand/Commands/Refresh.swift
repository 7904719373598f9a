import SatchelBase
import SatchelLibrary

extension Command {
    private static let force = Option(
        name: "force", help: "Read each feed in full, even if its server says that nothing changed")
    private static let due = Option(name: "due", help: "Only feeds whose next check has come, with back-off; for cron")

    static let refresh = Command(
        name: "refresh", operands: "[ID...]", summary: "Check all subscriptions and folders, or these shows",
        discussion: "A feed that fails keeps its episodes, and 'satchel show ID' gives its last error.",
        options: [force, due]
    ) { context in
        let arguments = context.arguments
        if arguments.has(due), !arguments.operands.isEmpty {
            throw arguments.error("--due cannot be combined with ids")
        }
        let (library, user) = try await context.open()
        let (ids, unknown) = await context.eachOperand { try await library.subscriptions(of: user).checked($0) }
        let selection: Subscriptions.Selection =
            arguments.has(due) ? .due : arguments.operands.isEmpty ? .all : .only(ids)
        let results = try await ProgressDisplay.showing(on: context.terminal) {
            try await library.subscriptions(of: user).refresh(
                selection, force: arguments.has(force), progress: $0.counting("Refreshing"))
        }
        try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod)
        try await library.housekeeping.rebuildIndexes()
        try await library.videoUpkeep.run()
        try await library.listeningHistory.foldOldPositions()
        let books: (newCount: Int, failures: [Failure]) =
            try await user.isOwner && arguments.operands.isEmpty ? library.folders.rescan() : (0, [])
        try await library.audiobookProber.catchUp()
        try await context.indexBooks(in: library)

        if context.wantsJSON {
            try context.terminal.print(json: results)
        } else {
            let columns = [
                Table.Column(title: "ID", style: .accent), Table.Column(title: "SHOW", canShrink: true),
                Table.Column(title: "NEW", isRightAligned: true),
            ]
            let news = results.filter { $0.newEpisodes > 0 }
            try context.terminal.print(
                Table(columns: columns, rows: news.map { [$0.id, $0.title, String($0.newEpisodes)] }))
            let episodes = Readable.count(news.map(\.newEpisodes).reduce(0, +), "new episode")
            context.terminal.note("Checked \(Readable.count(results.count, "feed")): \(episodes).")
            if books.newCount > 0 { context.terminal.note("Found \(Readable.count(books.newCount, "new book")).") }
        }
        try PartialFailure.check(
            unknown + books.failures
                + results.compactMap { result in result.error.map { Failure(title: result.title, $0) } })
    }
}
