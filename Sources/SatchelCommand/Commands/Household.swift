import SatchelBase
import SatchelLibrary
import SatchelServer

extension Command {
    private static let start = Option(
        name: "from", value: "SECONDS", help: "Where they begin: a time, or 'here' for your own position or page")

    static let invite = Command(
        name: "invite", summary: "Print a link with which someone makes their own account",
        discussion: "It works once, within \(Invitations.lifetimeInDays) days.", options: [.origin]
    ) { context in
        let (library, user) = try await context.open()
        guard user.isOwner else { throw CommandError("only the owner invites people") }
        let origin = try await context.origin(of: library)
        var (invitation, code) = try await library.invitations.make()
        let url = ServerAddresses.invitationURL(at: origin, code: code)
        invitation.url = url
        try context.wantsJSON ? context.terminal.print(json: invitation) : context.terminal.print(link: url)
        if let trust = try library.trustStep() {
            context.terminal.note("Their device must first open \(trust.url) and follow its steps to trust the server.")
            context.terminal.note("It must show this fingerprint: \(trust.fingerprint)")
        }
    }

    static let name = Command(
        name: "name", operands: "[TEXT]", summary: "Show or set the name that the household sees",
        discussion: "An empty text goes back to the name that you sign in with."
    ) { context in
        let (library, user) = try await context.open()
        var profile = try await library.profiles.of(user)
        if let text = context.arguments.operands.first {
            profile.displayName = text
            profile = try await library.profiles.set(profile, of: user)
        }
        let shown = profile.displayName ?? user.name
        if context.wantsJSON { return try context.terminal.print(json: ["name": user.name, "displayName": shown]) }
        try context.terminal.print(shown.inert())
    }

    static let share = Command(
        name: "share", operands: "ID NAME", summary: "Send an item to another user's Inbox", options: [start]
    ) { context in
        let operands = context.arguments.operands
        let start = try startingPoint(in: context.arguments)
        let (library, user) = try await context.open()
        let share = try await library.shares(of: user).send(operands[0], to: operands[1], from: start)
        try context.wantsJSON ? context.terminal.print(json: share) : context.terminal.print(table(of: [share]))
    }

    static let shares = Command(
        name: "shares", operands: "[open|remove] [SHARE]", summary: "List what is shared, or open or remove one",
        discussion: "Removing dismisses what you were sent, and takes back what you sent."
    ) { context in
        let (library, user) = try await context.open()
        let shares = library.shares(of: user)
        if let word = context.arguments.operands.first {
            let action = try context.arguments.choice(word, of: "action", among: ["open", "remove"])
            guard let id = context.arguments.operands.dropFirst().first else {
                throw context.arguments.error("\(action) needs the number of a share")
            }
            if action == "remove" { return try await shares.remove(id) }
            return try context.print(one: .kept(await shares.open(id)))
        }
        let lists = try await shares.all()
        if context.wantsJSON { return try context.terminal.print(json: lists) }
        let all = lists.received + lists.sent
        if all.isEmpty { context.terminal.note("Nothing is shared. 'satchel share ID NAME' sends an item.") }
        try context.terminal.print(table(of: all))
    }

    private static func startingPoint(in arguments: Arguments) throws -> Shares.Start {
        guard let text = arguments[start] else { return .beginning }
        if text == "here" { return .sendersPosition }
        guard let seconds = Int32(text), seconds >= 0 else {
            throw arguments.error("--from takes a whole number of seconds, or 'here'")
        }
        return .seconds(Double(seconds))
    }

    private static func table(of shares: [Share]) -> Table {
        let columns = [
            Table.Column(title: "SHARE", style: .accent), Table.Column(title: "TITLE", canShrink: true),
            Table.Column(title: "FROM"), Table.Column(title: "TO"), Table.Column(title: "STATE"),
        ]
        let rows = shares.map {
            [String($0.id), $0.title, $0.from.displayName, $0.to.displayName, $0.waiting ? "waiting" : "opened"]
        }
        return Table(columns: columns, rows: rows)
    }
}
