import SatchelBase

enum Help {
    static func overview(of commands: [Command]) -> String {
        """
        Satchel is a personal library: find a thing, keep it, have it offline.

        Usage: satchel COMMAND [ARGUMENTS] [OPTIONS]

        Commands:
        \(columns(commands.map { ($0.name, $0.summary) }))

        Options:
        \(columns(Option.common.map(row) + [("--version", "Show the version")]))

        The library lives in SATCHEL_HOME (default: ~/.local/share/satchel).
        'satchel COMMAND --help' explains a command.
        """
    }

    static func text(for command: Command) -> String {
        let usage = ["Usage: satchel", command.name, command.operands, "[OPTIONS]"].compactMap(\.nonEmpty).joined(
            separator: " ")
        return [command.summary + ".", usage, command.discussion, "Options:\n" + columns(command.allOptions.map(row))]
            .compactMap(\.nonEmpty).joined(separator: "\n\n")
    }

    private static func row(_ option: Option) -> (String, String) {
        ("--\(option.name) \(option.value ?? "")".trimmed, option.help)
    }

    private static func columns(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).max() ?? 0
        return rows.map { "  \($0.padded(toWidth: width))  \($1)" }.joined(separator: "\n")
    }
}
