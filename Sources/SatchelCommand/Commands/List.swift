import Foundation
import SatchelBase
import SatchelLibrary
import SatchelModel

extension Command {
    private static let kind = Option(name: "kind", value: "KIND", help: "Only this kind, such as show or episode")
    private static let tagged = Option(name: "tag", value: "TAG", help: "Only items with this tag")
    private static let parent = Option(name: "parent", value: "ID", help: "Only the episodes of this show")
    private static let shelf = Option(
        name: "shelf", value: "SHELF", help: "Only this shelf, in its own order: queue, inbox, started or recent")
    private static let playlist = Option(name: "playlist", value: "NAME", help: "Only this playlist, in its own order")
    private static let series = Option(name: "series", value: "NAME", help: "Only this series of books, in its order")
    private static let author = Option(name: "author", value: "NAME", help: "Only books and audiobooks by this author")
    private static let narrator = Option(
        name: "narrator", value: "NAME", help: "Only audiobooks that this person reads")

    static let list = Command(
        name: "list", summary: "List the library, newest first",
        options: [kind, tagged, parent, shelf, playlist, series, author, narrator, .limit]
    ) { context in
        let arguments = context.arguments
        let kindName = try arguments[kind].map {
            try arguments.choice($0, of: "kind", among: Item.Kind.allCases.map(\.rawValue))
        }
        let shelfName = try arguments[shelf].map {
            try arguments.choice($0, of: "shelf", among: ItemQuery.Shelf.allCases.map(\.rawValue))
        }
        var query = ItemQuery(
            kind: kindName.flatMap(Item.Kind.init), tag: try arguments[tagged].map(Tag.init(validating:)),
            parent: arguments[parent], shelf: shelfName.flatMap(ItemQuery.Shelf.init),
            limit: try arguments.count(.limit) ?? .max)
        query.books.names[.series] = arguments[series]
        query.books.names[.author] = arguments[author]
        query.books.names[.narrator] = arguments[narrator]
        let (library, user) = try await context.open()
        if let name = arguments[playlist] {
            query.playlist = try await library.playlists(of: user).playlist(named: name).id
        }
        let empty = "Nothing here. 'satchel search WORDS' finds shows, and 'satchel add URL' subscribes."
        try await context.list(query, from: library.items(of: user), empty: empty)
    }

    static let show = Command(name: "show", operands: "ID", summary: "Show one item with its notes") { context in
        let (library, user) = try await context.open()
        let item = try await library.items(of: user).item(context.arguments.operands[0])
        if context.wantsJSON { return try context.terminal.print(json: item) }
        try context.terminal.print(item.title.inert(), style: .bold)
        try context.terminal.print(ItemTable.fields(of: .kept(item)))
        let chapters = item.episode?.chapters?.map { "\(Readable.clock(Int($0.startSeconds)))  \($0.title)" }
        for text in [item.description, chapters?.joined(separator: "\n")] {
            if let text { try context.terminal.print("\n" + text) }
        }
    }
}

extension Context {
    /// Into a pipe it goes page by page, so that a library of any size is listed in little memory.
    func list(_ query: ItemQuery, from items: Items, empty: String) async throws {
        if !terminal.output.isInteractive {
            guard wantsJSON else { return try await items.forEachPage(query) { try print($0) } }
            try await items.writeJSONArray(of: query, to: terminal.write(json:))
            try terminal.print("")
        } else if wantsJSON || arguments.has(.limit) {
            try print(await items.all(query), empty: empty)
        } else {
            var query = query
            query.limit = 50
            let page = try await items.page(query)
            try print(page.items, empty: empty)
            if page.next != nil { terminal.note("These are the first \(query.limit); --limit shows more.") }
        }
    }
}
