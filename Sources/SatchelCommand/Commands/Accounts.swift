import SatchelBase
import SatchelLibrary
import SatchelModel

extension Command {
    private static let scope = Option(
        name: "scope", value: "SCOPE", help: "all (the default), read, sync (gpodder), books (OPDS, KOReader) or feed")
    private static let feedTag = Option(
        name: "tag", value: "TAG", help: "With --scope feed: its episodes (default: Up next)")
    private static let feedPlaylist = Option(name: "playlist", value: "NAME", help: "With --scope feed: its episodes")
    private static let tokenName = Option(name: "name", value: "TEXT", help: "What the token is for")

    static let user = Command(
        name: "user", operands: "add|password|remove|list [NAME]", summary: "Manage the people who can sign in",
        discussion: """
            The password comes from stdin or a prompt. Setting one signs that user out of every browser.
            Removing a user erases all that they did, and their books and private feeds, for good.
            """
    ) { context in
        let (verb, name) = try context.verb(among: ["add", "password", "remove", "list"], alone: ["list"])
        let users = try await context.open().library.users
        guard let name else {
            let names = try await users.all().map(\.name)
            if context.wantsJSON { return try context.terminal.print(json: names.map { ["name": $0] }) }
            return try context.terminal.print(names.joined(separator: "\n"))
        }
        let user =
            try await verb == "add" ? users.add(name, password: context.newPassword(for: name)) : users.named(name)
        if verb == "password" { try await users.setPassword(context.newPassword(for: name), of: user) }
        if verb == "remove" { try await users.remove(user) }
        if context.wantsJSON { return try context.terminal.print(json: ["name": user.name]) }
        context.terminal.note("\(["add": "Added", "remove": "Removed"][verb] ?? "Set the password of") \(user.name).")
    }

    static let token = Command(
        name: "token", operands: "create|list|revoke [ID]", summary: "Manage tokens for the API and for apps",
        discussion: """
            A token is shown once, when it is created. Send it as 'Authorization: Bearer TOKEN', or give it to an app as
            the password. A feed's address is /feeds/TOKEN/satchel.xml.
            """,
        options: [scope, feedTag, feedPlaylist, tokenName]
    ) { context in
        let (arguments, terminal) = (context.arguments, context.terminal)
        let (verb, id) = try context.verb(among: ["create", "list", "revoke"], alone: ["create", "list"])
        let chosen: Scope = try arguments.choice(scope) ?? .all
        let (library, user) = try await context.open()
        if let id { return try await library.tokens.revoke(id, of: user) }
        if verb == "create" {
            var playlist: ListID?
            if let name = arguments[feedPlaylist] {
                playlist = try await library.playlists(of: user).playlist(named: name).id
            }
            let token = try await library.tokens.create(
                named: arguments[tokenName], scope: chosen, tag: arguments[feedTag].map(Tag.init(validating:)),
                playlist: playlist, for: user)
            return try context.wantsJSON ? terminal.print(json: token) : terminal.print(token.token ?? "")
        }
        let tokens = try await library.tokens.all(of: user)
        if context.wantsJSON { return try terminal.print(json: tokens) }
        let rows = tokens.map { [String($0.id), $0.name, $0.scope.rawValue, $0.lastUsed.map(Readable.day) ?? "never"] }
        try terminal.print(
            Table(columns: ["ID", "NAME", "SCOPE", "LAST USED"].map { Table.Column(title: $0) }, rows: rows))
    }
}

extension Context {
    /// The first operand, and the second, which every verb needs but those that stand `alone`.
    fileprivate func verb(among verbs: [String], alone: [String]) throws -> (verb: String, subject: String?) {
        let verb = try arguments.choice(arguments.operands.first ?? "", of: "action", among: verbs)
        let subject = arguments.operands.dropFirst().first
        guard alone.contains(verb) == (subject == nil) else {
            throw arguments.error(subject == nil ? "missing arguments after '\(verb)'" : "too many arguments")
        }
        return (verb, subject)
    }

    fileprivate func newPassword(for name: String) throws -> String {
        guard let password = terminal.readSecret(prompt: "New password for \(name): ") else {
            throw CommandError("no password was given on standard input")
        }
        guard !terminal.canPrompt || terminal.readSecret(prompt: "Once more: ") == password else {
            throw CommandError("the two passwords differ")
        }
        return password
    }
}
