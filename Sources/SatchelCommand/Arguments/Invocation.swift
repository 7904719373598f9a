/// What the words of a command line ask for.
enum Invocation {
    case version
    case help(Command?)
    case run(Command, Arguments)

    init(_ words: [String], commands: [Command]) throws {
        func command(named name: String) throws -> Command {
            guard let command = commands.first(where: { $0.name == name }) else {
                throw UsageError(
                    message: "unknown command '\(name)'" + Suggestion.hint(for: name, among: commands.map(\.name)))
            }
            return command
        }
        // The options that all commands take may also come first.
        var position = 0
        while let word = words.dropFirst(position).first, word == "--json" || word.hasPrefix("--user") {
            position += word == "--user" ? 2 : 1
        }
        switch words.dropFirst(position).first {
        case nil:
            throw UsageError(message: "name a command: \(commands.map(\.name).joined(separator: ", "))")
        case "--version", "-V", "version":
            self = .version
        case "--help", "-h", "help":
            self = .help(try words.dropFirst(position + 1).first { !$0.hasPrefix("-") }.map(command))
        case let name?:
            let command = try command(named: name)
            let rest = Array(words.prefix(position) + words.dropFirst(position + 1))
            let wantsHelp = rest.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
            self = wantsHelp ? .help(command) : .run(command, try Arguments(rest, for: command))
        }
    }
}
