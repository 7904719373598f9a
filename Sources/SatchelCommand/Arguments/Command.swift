/// A command as data, from which both the parser and the help are made.
struct Command: Sendable {
    let name: String
    /// As the help shows them, such as `ID TAG...`. The parser takes the allowed number from this.
    var operands = ""
    let summary: String
    var discussion = ""
    var options: [Option] = []
    let run: @Sendable (Context) async throws -> Void

    var allOptions: [Option] { options + Option.common }

    var operandCount: ClosedRange<Int> {
        let names = operands.split(separator: " ")
        return names.count { !$0.hasPrefix("[") }...(operands.contains("...") ? .max : names.count)
    }
}

struct Option: Hashable, Sendable {
    static let json = Option(name: "json", help: "Print JSON")
    static let user = Option(name: "user", value: "NAME", help: "Act for this user (default: owner)")
    static let help = Option(name: "help", help: "Show this help")
    static let common = [json, user, help]

    static let limit = Option(
        name: "limit", value: "N", help: "At most this many (default: 50 on a terminal, else all)")
    static let country = Option(
        name: "country", value: "CC", help: "Apple's store, such as DE (default: the setting, else US)")

    let name: String
    /// What its value is called in the help; nil for a flag.
    var value: String?
    let help: String
}

struct UsageError: Error {
    let message: String
    var command: String?
}

/// A failure that only the command line can meet, so it is in English and has no code.
struct CommandError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}
