import SatchelKit
import SatchelLibrary

extension Command {
    private static let source = Option(name: "in", value: "SOURCE", help: "library or podcasts (default: all)")
    private static let limit = Option(name: "limit", value: "N", help: "Results from each source (default: 25)")

    static let search = Command(
        name: "search", operands: "QUERY...", summary: "Search the library and Apple Podcasts",
        discussion: """
            The library matches every word, in any case or accents, and ranks titles first.
            To subscribe to a result, pass its feed to 'satchel add'.
            """,
        options: [source, limit, .country]
    ) { context in
        let (arguments, terminal) = (context.arguments, context.terminal)
        guard let query = arguments.operands.joined(separator: " ").trimmed.nonEmpty else {
            throw arguments.error("the query is empty")
        }
        let (library, user) = try await context.open()
        let finder = try await library.finder(for: user)
        let chosen = try arguments[source].map {
            try arguments.choice($0, of: "source", among: finder.services.map(\.source))
        }
        let groups = try await finder.search(query, in: chosen, limit: arguments.count(limit) ?? 25)

        var (all, failures) = ([Item](), [Failure]())
        for (service, result) in groups {
            switch result {
            case .failure(let error):
                failures.append(Failure(error))
            case .success(let items):
                if !context.wantsJSON, !items.isEmpty, terminal.output.isInteractive, groups.count > 1 {
                    try terminal.print((all.isEmpty ? "" : "\n") + service.name, style: .bold)
                }
                if !context.wantsJSON { try context.print(items) }
                all += items
            }
        }
        if context.wantsJSON {
            try context.print(all)
        } else if all.isEmpty, failures.isEmpty {
            terminal.note("Nothing found for \"\(query)\".")
        }
        try PartialFailure.check(failures)
    }
}
