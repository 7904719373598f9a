import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

extension Command {
    private static let username = Option(
        name: "username", value: "NAME", help: "Sign in to a private feed; the password comes from stdin or a prompt")

    private static let shareFolder = Option(name: "share", help: "Give a folder's books to every user")

    private static let account = Option(
        name: "account", value: "NAME", help: "Whose history to take from a backup that has several users")

    static let add = Command(
        name: "add", operands: "THING...",
        summary: "Add a show, channel, video, photo, book, audiobook or file of places, or another app's export",
        discussion: """
            A THING is a feed's URL or file, a web page that advertises a feed, a link to Apple Podcasts, YouTube,
            Openverse or Unsplash, a YouTube @handle, or an OPML file, whose folders become tags. It may also be a book,
            a comic, an audiobook, a folder of them, a Calibre library, a book catalog or a Project Gutenberg link.
            A GPX, KML, KMZ, GeoJSON or CSV file, or Swarm's export, adds its places, as private ones.
            Overcast's "All data" OPML, AntennaPod's database and a backup of Audiobookshelf bring their history too.
            NewPipe's and FreeTube's exports bring their channels, and Google Takeout's ZIP file channels and places.
            Adding twice changes nothing, and nothing is downloaded.
            """,
        options: [username, .country, shareFolder, account]
    ) { context in
        let (sources, unusable) = try await sources(in: context)
        let (library, user) = try await context.open()
        var importer = try await library.importer(for: user)
        importer.sharesFolders = context.arguments.has(shareFolder)
        importer.account = context.arguments[account]
        var report = try await add(sources, with: importer, in: context)
        if sources.count == 1, let chosen = askForAccount(after: report, on: context.terminal) {
            importer.account = chosen
            report = try await add(sources, with: importer, in: context)
        }
        try context.print(report.entries.map(\.item))
        for line in report.skipped { context.terminal.note("Skipped \(line).") }
        for line in report.omissions + report.waiting { context.terminal.note("\(line).") }
        try await context.indexBooks(in: library)
        if !context.wantsJSON {
            for line in report.summary.lines.map(\.description) {
                context.terminal.note(line.prefix(1).uppercased() + line.dropFirst() + ".")
            }
        }
        try PartialFailure.check(unusable + report.failures.map(withHint))
    }

    static let inspect = Command(
        name: "inspect", operands: "FILE|URL", summary: "Show what a feed or a list holds, storing nothing",
        options: [username, account]
    ) { context in
        let (sources, unusable) = try await sources(in: context)
        try PartialFailure.check(unusable)
        for source in sources {
            let inspection = try await inspect(source, in: context)
            if context.wantsJSON {
                try context.terminal.print(json: inspection)
            } else {
                context.terminal.note(
                    "\(inspection.title ?? "Untitled"): \(Readable.count(inspection.items.count, "item"))")
                try context.print(inspection.items.map(AnyItem.found))
                if inspection.contents.count > 1 {
                    context.terminal.note("It holds \(inspection.contents.map(\.description).joined(separator: ", ")).")
                }
            }
            for line in inspection.omissions { context.terminal.note("\(line).") }
            try PartialFailure.check(inspection.failures)
        }
    }

    private static func add(_ sources: [Source], with importer: Importer, in context: Context) async throws -> AddReport
    {
        try await ProgressDisplay.showing(on: context.terminal) {
            try await importer.add(sources, progress: $0.counting("Adding"))
        }
    }

    private static func inspect(_ source: Source, in context: Context) async throws -> Inspection {
        do {
            return try await Inspector(client: context.makeClient()).inspect(
                source, account: context.arguments[account])
        } catch let error as ImportPlan.AccountNeeded {
            throw PartialFailure(failures: [withHint(Failure(error))])
        }
    }

    /// Nil unless the import failed for want of one, and somebody is there to answer.
    private static func askForAccount(after report: AddReport, on terminal: Terminal) -> String? {
        guard let needed = report.failures.first?.error as? ImportPlan.AccountNeeded else { return nil }
        return terminal.ask("Whose history is yours (\(needed.accounts.joined(separator: ", ")))? ")
    }

    private static func sources(in context: Context) async throws -> (values: [Source], failures: [Failure]) {
        let login = try context.arguments[username].map { name in
            guard let password = context.terminal.readSecret(prompt: "Password for \(name): ") else {
                throw context.arguments.error("--username needs a password on standard input")
            }
            return (name: name, password: password)
        }
        return await context.eachOperand { operand in
            var source = try Source(argument: operand)
            if let login {
                source.credentials = Credentials(
                    origin: source.address.origin, username: login.name, password: login.password)
            }
            return source
        }
    }

    /// Names the option that would cure it.
    private static func withHint(_ failure: Failure) -> Failure {
        if failure.error is ImportPlan.AccountNeeded {
            return Failure(failure.error, outcome: Message(verbatim: "name one with --account NAME"))
        }
        guard (failure.error as? FetchError)?.status == 401 else { return failure }
        let outcome = [failure.outcome?.description, "add it with --username NAME"].compactMap { $0 }.joined(
            separator: "; ")
        return Failure(title: failure.title, failure.error, outcome: Message(verbatim: outcome))
    }
}
