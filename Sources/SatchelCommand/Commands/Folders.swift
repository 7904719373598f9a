import SatchelLibrary

extension Command {
    static let folders = Command(
        name: "folders", operands: "[remove] [ID]", summary: "List the folders of books, or stop reading one",
        discussion:
            "'satchel add FOLDER' adds one. Removing it takes its books out of the library, and touches no file."
    ) { context in
        let (library, user) = try await context.open()
        guard user.isOwner else { throw CommandError("only the owner manages folders") }
        if let action = context.arguments.operands.first {
            _ = try context.arguments.choice(action, of: "action", among: ["remove"])
            guard let id = context.arguments.operands.dropFirst().first else {
                throw context.arguments.error("remove needs an id")
            }
            return try await library.folders.remove(id)
        }
        let folders = try await library.folders.all()
        if context.wantsJSON { return try context.terminal.print(json: folders) }
        let columns = [
            Table.Column(title: "ID", style: .accent), Table.Column(title: "PATH"),
            Table.Column(title: "BOOKS", isRightAligned: true),
            Table.Column(title: "SKIPPED", isRightAligned: true), Table.Column(title: "SHARED"),
        ]
        let rows = folders.map {
            [String($0.id), $0.path, String($0.bookCount), String($0.problems.count), $0.shared ? "yes" : ""]
        }
        try context.terminal.print(Table(columns: columns, rows: rows))
    }
}

extension Context {
    /// A command has no background, so it makes new books searchable before it ends.
    func indexBooks(in library: Library) async throws {
        guard try await library.bookIndexer.backlog() > 0 else { return }
        try await ProgressDisplay.showing(on: terminal) {
            try await library.bookIndexer.catchUp(progress: $0.counting("Reading text"))
        }
    }
}
