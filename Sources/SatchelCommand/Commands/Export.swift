import SatchelLibrary

extension Command {
    static let export = Command(
        name: "export", operands: "opml|json", summary: "Write the subscriptions, or the whole library, to stdout",
        discussion: """
            opml has every subscription, with tags as folders. json has every item with its tags and position.
            Neither holds the password of a private feed.
            """
    ) { context in
        let format = try context.arguments.choice(context.arguments.operands[0], of: "format", among: ["opml", "json"])
        let (library, user) = try await context.open()
        let exporter = library.exporter(for: user)
        if format == "opml" {
            try context.terminal.print(await exporter.opml())
        } else {
            try await exporter.json(to: context.terminal.write(json:))
        }
    }
}
