import SatchelBase
import SatchelLibrary

extension Command {
    private static let sources = ([ServiceProfile.library] + ServiceProfile.outside).map(\.source)
    private static let source = Option(
        name: "in", value: "SOURCE",
        help: "\(sources.dropLast().joined(separator: ", ")) or \(sources.last ?? "") (default: all that are set up)")
    private static let limit = Option(name: "limit", value: "N", help: "Results from each source (default: 25)")
    private static let heard = Option(name: "heard", help: "In the library, only what has been played or begun")

    static let search = Command(
        name: "search", operands: "[QUERY...]", summary: "Search the library and the services",
        discussion: """
            The library matches every word, in any case or accents, and ranks titles first.
            To keep a result, pass its link to 'satchel add'. With no query, '--in photos' lists the latest.
            """,
        options: [source, limit, heard, .country] + SearchFilter.all.map(\.option)
    ) { context in
        let (arguments, terminal) = (context.arguments, context.terminal)
        var request = SearchRequest(arguments.operands.joined(separator: " "), limit: try arguments.count(limit) ?? 25)
        request.isOnlyHeard = arguments.has(heard)
        for filter in SearchFilter.all {
            request.filters[filter.name] = try arguments[filter.option].map {
                try arguments.choice($0, of: filter.name, among: filter.acceptedValues)
            }
        }
        let listsLatest = ServiceProfile.outside.contains { $0.source == arguments[source] && $0.listsLatest }
        guard !request.text.isEmpty || listsLatest else {
            throw arguments.error("the query is empty")
        }
        let (library, user) = try await context.open()
        let finder = try await library.finder(for: user)
        let chosen = try arguments[source].map { try arguments.choice($0, of: "source", among: sources) }
        let groups = try await finder.search(request, in: chosen)

        let (all, failures) = (groups.flatMap(\.items), groups.compactMap(\.error).map { Failure($0) })
        if context.wantsJSON {
            try context.print(all)
        } else {
            for (index, group) in groups.filter({ !$0.items.isEmpty }).enumerated() {
                if terminal.output.isInteractive, groups.count > 1 {
                    try terminal.print((index == 0 ? "" : "\n") + group.service.profile.name, style: .bold)
                }
                try terminal.print(ItemTable.table(of: group.items, areResults: !group.service.profile.isLibrary))
                for book in group.items where terminal.output.isInteractive {
                    guard let match = book.kept?.match else { continue }
                    let place = [book.title, match.speaker, match.startSeconds.map { Readable.clock(Int($0)) }]
                        .compactMap { $0 }
                    try terminal.print(
                        "\(place.joined(separator: ", ")): …\(match.before)\(match.text)\(match.after)…".inert(),
                        style: .dim)
                }
                if let allowance = group.allowance { terminal.note("\(group.service.profile.name): \(allowance).") }
                if let notice = group.service.profile.credit?.notice { terminal.note(notice.description) }
            }
            if all.isEmpty, failures.isEmpty { terminal.note("Nothing found for \"\(request.text)\".") }
        }
        try PartialFailure.check(failures)
    }
}

extension SearchFilter {
    fileprivate var option: Option { Option(name: name, value: usage.value, help: usage.help) }
}
