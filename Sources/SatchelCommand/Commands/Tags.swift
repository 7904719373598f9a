import SatchelLibrary
import SatchelModel

extension Command {
    static let tag = Command(
        name: "tag", operands: "ID TAG...", summary: "Tag an item",
        discussion: "Case does not matter. Favorite is a tag like any other, but sorts first."
    ) { try await retag(in: $0, with: Action.tag) }

    static let untag = Command(name: "untag", operands: "ID TAG...", summary: "Take tags off an item") {
        try await retag(in: $0, with: Action.untag)
    }

    static let tags = Command(
        name: "tags", operands: "[rename] [OLD] [NEW]", summary: "List the tags in use, or rename one",
        discussion: "Renaming a tag to one that exists merges the two."
    ) { context in
        let (library, user) = try await context.open()
        let operands = context.arguments.operands
        if let action = operands.first {
            _ = try context.arguments.choice(action, of: "action", among: ["rename"])
            guard operands.count == 3 else { throw context.arguments.error("rename needs the old name and the new") }
            try await library.changes(of: user).rename(Tag(validating: operands[1]), to: Tag(validating: operands[2]))
        }
        let tags = try await library.items(of: user).tags()
        if context.wantsJSON { return try context.terminal.print(json: tags) }
        if tags.isEmpty { context.terminal.note("No tags yet. 'satchel tag ID TAG' adds one.") }
        let columns = [Table.Column(title: "TAG", canShrink: true), Table.Column(title: "ITEMS", isRightAligned: true)]
        try context.terminal.print(Table(columns: columns, rows: tags.map { [$0.name.name, String($0.count)] }))
    }

    private static func retag(in context: Context, with action: (Tag) -> Action) async throws {
        let id = context.arguments.operands[0]
        let actions = try context.arguments.operands.dropFirst().map { action(try Tag(validating: $0)) }
        let (library, user) = try await context.open()
        try await library.changes(of: user).perform(actions, on: [id])
        try context.print(one: .kept(await library.items(of: user).item(id)))
    }
}
