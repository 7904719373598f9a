import SatchelLibrary

extension Command {
    private static let source = Option(
        name: "in", value: "SOURCE", help: "library, podcasts, videos, photos or books (default: all that are set up)")
    private static let limit = Option(name: "limit", value: "N", help: "Results from each source (default: 25)")
    private static let orientation = Option(
        name: "orientation", value: "SHAPE", help: "For photos: landscape, portrait or squarish")
    private static let color = Option(
        name: "color", value: "COLOR", help: "For photos, such as teal or black_and_white")

    static let search = Command(
        name: "search", operands: "[QUERY...]", summary: "Search the library and the services",
        discussion: """
            The library matches every word, in any case or accents, and ranks titles first.
            To keep a result, pass its link to 'satchel add'. With no query, '--in photos' lists the latest.
            """,
        options: [source, limit, .country, orientation, color]
    ) { context in
        let (arguments, terminal) = (context.arguments, context.terminal)
        var request = SearchRequest(arguments.operands.joined(separator: " "), limit: try arguments.count(limit) ?? 25)
        request.orientation = try arguments.choice(orientation)
        request.color = try arguments.choice(color)
        guard !request.text.isEmpty || arguments[source] == "photos" else {
            throw arguments.error("the query is empty")
        }
        let (library, user) = try await context.open()
        let finder = try await library.finder(for: user)
        let chosen = try arguments[source].map {
            try arguments.choice($0, of: "source", among: finder.services.map(\.source))
        }
        let groups = try await finder.search(request, in: chosen)

        let (all, failures) = (groups.flatMap(\.items), groups.compactMap(\.error).map { Failure($0) })
        if context.wantsJSON {
            try context.print(all)
        } else {
            for (index, group) in groups.filter({ !$0.items.isEmpty }).enumerated() {
                if terminal.output.isInteractive, groups.count > 1 {
                    try terminal.print((index == 0 ? "" : "\n") + group.service.name, style: .bold)
                }
                try terminal.print(ItemTable.table(of: group.items, areResults: group.service.source != "library"))
                for book in group.items where terminal.output.isInteractive {
                    guard let match = book.kept?.match else { continue }
                    try terminal.print(
                        "\(book.title): …\(match.before)\(match.text)\(match.after)…".inert(), style: .dim)
                }
                if let allowance = group.allowance { terminal.note("\(group.service.name): \(allowance).") }
            }
            if all.isEmpty, failures.isEmpty { terminal.note("Nothing found for \"\(request.text)\".") }
        }
        try PartialFailure.check(failures)
    }
}
