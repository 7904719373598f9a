import SatchelBase

extension Command {
    static let manual = Command(
        name: "manual", operands: "man|bash|zsh|fish", summary: "Write the man page, or completions for a shell"
    ) { context in
        let forms = ["man": Manual.man, "bash": Manual.bash, "zsh": Manual.zsh, "fish": Manual.fish]
        let name = try context.arguments.choice(context.arguments.operands[0], of: "form", among: forms.keys.sorted())
        try context.terminal.print(forms[name]?(Satchel.commands) ?? "")
    }
}

/// The commands' own definitions, in the forms that `man` and shells read.
private enum Manual {
    static func man(_ commands: [Command]) -> String {
        let entries = { (options: [Option]) in
            options.map { ".TP\n.B \(roff("--\($0.name) \($0.value ?? "")".trimmed))\n\(roff($0.help))" }
        }
        let sections = commands.flatMap { command in
            [".SS \"\(roff("\(command.name) \(command.operands)".trimmed))\"", roff(command.summary + ".")]
                + [command.discussion.nonEmpty.map(roff)].compactMap { $0 } + entries(command.options)
        }
        let opening = """
            .TH SATCHEL 1 "" "Satchel \(Satchel.version)"
            .SH NAME
            satchel \\- a personal library for podcasts, videos, photos, books and places
            .SH SYNOPSIS
            .B satchel
            COMMAND [ARGUMENTS] [OPTIONS]
            .SH OPTIONS
            """
        let closing = """
            .SH ENVIRONMENT
            .TP
            .B SATCHEL_HOME
            The library's folder (default: ~/.local/share/satchel). The manual's page on configuration has the rest.
            .SH EXIT STATUS
            0 when done, 1 when something failed, and 2 for wrong usage.
            """
        return ([opening] + entries(Option.common) + [".SH COMMANDS"] + sections + [closing]).joined(separator: "\n")
    }

    static func bash(_ commands: [Command]) -> String {
        let cases = commands.map { "    \($0.name)) words=\(quoted(words(of: $0))) ;;" }
        return """
            _satchel() {
                local words=\(quoted(commands.map(\.name).joined(separator: " ")))
                ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in
            \(cases.joined(separator: "\n"))
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}")
            }
            complete -o default -F _satchel satchel
            """
    }

    static func zsh(_ commands: [Command]) -> String {
        """
        #compdef satchel
        local -a subcommands=(\(commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")))
        ((CURRENT == 2)) && { _describe command subcommands; return }
        case $words[2] in
        \(commands.map { "\($0.name)) compadd -- \(words(of: $0)) ;;" }.joined(separator: "\n"))
        esac
        _files
        """
    }

    static func fish(_ commands: [Command]) -> String {
        commands.flatMap { command in
            let within = "complete -c satchel -n '__fish_seen_subcommand_from \(command.name)'"
            return ["complete -c satchel -n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))"]
                + verbs(of: command).map { "\(within) -a \($0)" }
                + command.allOptions.map {
                    "\(within) -l \($0.name)\($0.value == nil ? "" : " -r") -d \(quoted($0.help))"
                }
        }.joined(separator: "\n")
    }

    /// The operands that are written in lower case are words to type.
    private static func verbs(of command: Command) -> [String] {
        command.operands.split { !$0.isLetter }.filter { $0.allSatisfy(\.isLowercase) }.map(String.init)
    }

    private static func words(of command: Command) -> String {
        (verbs(of: command) + command.allOptions.map { "--" + $0.name }).joined(separator: " ")
    }

    private static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: #"'\''"#) + "'" }

    private static func roff(_ text: String) -> String {
        #"\&"# + text.replacing("-", with: #"\-"#).replacing("'", with: #"\(aq"#).replacing("\n", with: "\n\\&")
    }
}
