import SatchelBase
import SatchelModel

/// The operands and options given to one command.
struct Arguments: Sendable {
    private(set) var operands: [String] = []
    private var values: [Option: String] = [:]
    private let commandName: String

    init(_ words: [String], for command: Command) throws {
        commandName = command.name
        var rest = words[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += exchange(&rest, with: [])
            } else if word.hasPrefix("-"), word.dropFirst().first.map({ $0.isLetter || $0 == "-" }) == true {
                try readOption(word, from: &rest, among: command.allOptions)
            } else {
                operands.append(word)
            }
        }
        guard command.operandCount.contains(operands.count) else {
            let problem = operands.count < command.operandCount.lowerBound ? "missing" : "too many"
            throw error("\(problem) arguments; usage: satchel \(command.name) \(command.operands)".trimmed)
        }
    }

    subscript(option: Option) -> String? { values[option] }

    func has(_ option: Option) -> Bool { values[option] != nil }

    func count(_ option: Option) throws -> Int? {
        try self[option].map { text in
            guard let count = Int(text), count > 0 else {
                throw error("--\(option.name) takes a whole number from 1 up, not '\(text)'")
            }
            return count
        }
    }

    func decimal(_ option: Option, in range: ClosedRange<Double>) throws -> Double? {
        try self[option].map { text in
            guard let number = Double(text.replacing(",", with: ".")), range.contains(number) else {
                throw error(
                    "--\(option.name) takes a number from \(Int(range.lowerBound)) to \(Int(range.upperBound)), not '\(text)'"
                )
            }
            return number
        }
    }

    func position(_ option: Option) throws -> Position? {
        guard let text = self[option] else { return nil }
        do { return try Position(text) } catch { throw self.error("--\(option.name): \(error)") }
    }

    /// Checks a word against the ones allowed for `what`.
    func choice(_ word: String, of what: String, among choices: [String]) throws -> String {
        guard choices.contains(word.lowercased()) else {
            let hint = Suggestion.hint(for: word, among: choices)
            throw error("unknown \(what) '\(word)' (one of \(choices.joined(separator: ", ")))" + hint)
        }
        return word.lowercased()
    }

    /// The case that an option names, if it is given.
    func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
        try self[option].flatMap {
            Choice(rawValue: try choice($0, of: option.name, among: Choice.allCases.map(\.rawValue)))
        }
    }

    func error(_ message: String) -> UsageError {
        UsageError(message: message, command: commandName)
    }

    private mutating func readOption(_ word: String, from rest: inout ArraySlice<String>, among options: [Option])
        throws
    {
        let name = String(word.prefix { $0 != "=" })
        let attached = name == word ? nil : String(word.dropFirst(name.count + 1))
        guard let option = options.first(where: { "--\($0.name)" == name }) else {
            throw error("unknown option '\(name)'" + Suggestion.hint(for: name, among: options.map { "--\($0.name)" }))
        }
        if option.value == nil, attached != nil { throw error("\(name) takes no value") }
        guard let value = option.value == nil ? "" : attached ?? rest.popFirst() else {
            throw error("\(name) needs a value")
        }
        values[option] = value
    }
}
