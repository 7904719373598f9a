import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

extension Command {
    private static let username = Option(
        name: "username", value: "NAME", help: "Sign in to a private feed; the password comes from stdin or a prompt")

    private static let share = Option(name: "share", help: "Give a folder's books to every user")

    static let add = Command(
        name: "add", operands: "THING...",
        summary: "Add a show, channel, video, photo, book, audiobook or file of places, or many at once",
        discussion: """
            A THING is a feed's URL or file, a web page that advertises a feed, a link to Apple Podcasts, YouTube or
            Unsplash, a YouTube @handle, an OPML file, whose folders become tags, or the subscriptions.csv of Google
            Takeout. It may also be a book, a comic, an audiobook, a folder of them, a Calibre library, a book catalog
            or a Project Gutenberg link.
            A GPX, GeoJSON or CSV file adds its places, as private ones.
            Adding twice changes nothing, and nothing is downloaded.
            """,
        options: [username, .country, share]
    ) { context in
        let (sources, unusable) = try await sources(in: context)
        let (library, user) = try await context.open()
        var importer = try await library.importer(for: user)
        importer.sharesFolders = context.arguments.has(share)
        let report = try await ProgressDisplay.showing(on: context.terminal) { [importer] in
            try await importer.add(sources, progress: $0.counting("Adding"))
        }
        try context.print(report.entries.map(\.item))
        for line in report.skipped { context.terminal.note("Skipped \(line).") }
        try await context.indexBooks(in: library)
        let (new, known) = (report.entries.count(where: \.isNew), report.entries.count { !$0.isNew })
        let summary = [new > 0 ? "Added \(new)." : nil, known > 0 ? "Already in the library: \(known)." : nil]
            .compactMap { $0 }
        let failures = unusable + report.failures.map(withSignInHint)
        if !context.wantsJSON, !summary.isEmpty || failures.isEmpty {
            context.terminal.note(summary.nonEmpty?.joined(separator: " ") ?? "There was nothing to add.")
        }
        try PartialFailure.check(failures)
    }

    static let inspect = Command(
        name: "inspect", operands: "FILE|URL", summary: "Show what a feed or a list holds, storing nothing",
        options: [username]
    ) { context in
        let (sources, unusable) = try await sources(in: context)
        try PartialFailure.check(unusable)
        for source in sources {
            let inspection = try await Inspector(client: context.makeClient()).inspect(source)
            if context.wantsJSON {
                try context.terminal.print(json: inspection)
            } else {
                context.terminal.note(
                    "\(inspection.title ?? "Untitled"): \(Readable.count(inspection.items.count, "item"))")
                try context.print(inspection.items.map(AnyItem.found))
            }
            try PartialFailure.check(inspection.failures)
        }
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

    private static func withSignInHint(_ failure: Failure) -> Failure {
        guard (failure.error as? FetchError)?.status == 401 else { return failure }
        let outcome = [failure.outcome?.description, "add it with --username NAME"].compactMap { $0 }.joined(
            separator: "; ")
        return Failure(title: failure.title, failure.error, outcome: Message(verbatim: outcome))
    }
}
