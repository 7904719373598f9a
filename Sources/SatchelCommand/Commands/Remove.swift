import SatchelLibrary

extension Command {
    static let remove = Command(
        name: "remove", operands: "ID...", summary: "Unsubscribe from shows, hide episodes, or delete check-ins",
        discussion: """
            Downloaded files are deleted. Tags and positions are kept, and come back if the show is added again.
            A removed episode does not return with a refresh.
            """
    ) { context in
        let (library, user) = try await context.open()
        // All are looked up first, so that naming a show and one of its episodes is no error.
        let (items, failures) = await context.eachOperand { try await library.items(of: user).item($0) }
        let ids = items.map(\.id)
        try await library.changes(of: user).perform([.remove], on: ids)
        try await library.housekeeping.sweep(grace: Housekeeping.undoPeriod, final: (user, ids))
        for item in items where !context.wantsJSON { context.terminal.note("Removed \(item.title).") }
        try PartialFailure.check(failures)
    }
}
