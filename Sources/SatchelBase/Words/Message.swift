/// A sentence that is not yet in any language, so that it can be thrown or stored now and shown to anyone later.
///
///     Message("{name} is too large", ["name": file.name])
///
/// Always spell out `Message(` and give literal keys: that is how `scripts/extract-words` finds them.
package struct Message: Hashable, Sendable, Codable, CustomStringConvertible {
    package typealias Arguments = KeyValuePairs<String, any MessageArgument>

    package enum Argument: Hashable, Sendable {
        case text(String)
        case number(Int)
        case message(Message)
    }

    /// The English text, with `{name}` placeholders.
    package let key: String
    /// The English text for any count but 1.
    package private(set) var plural: String?
    /// Chooses the plural form, and fills `{count}`.
    package private(set) var count: Int?
    /// Tells apart the meanings of one English text.
    package private(set) var context: String?
    package private(set) var arguments: [String: Argument] = [:]

    package init(_ key: String, _ arguments: Arguments = [:], context: String? = nil) {
        self.key = key
        self.context = context
        for (name, value) in arguments { self.arguments[name] = value.messageArgument }
    }

    package init(_ key: String, plural: String, count: Int, _ arguments: Arguments = [:], context: String? = nil) {
        self.init(key, arguments, context: context)
        self.plural = plural
        self.count = count
    }

    /// Text that is not Satchel's to translate, such as what another server or a C library said.
    package init(verbatim text: String) {
        key = Self.verbatimKey
        arguments = ["text": .text(text)]
    }

    private static let verbatimKey = "{text}"

    package func setting(_ name: String, to value: some MessageArgument) -> Message {
        var copy = self
        copy.arguments[name] = value.messageArgument
        return copy
    }

    /// Transforms each argument that is text, in nested messages too.
    package func mapTexts(_ transform: (String) -> String) -> Message {
        var copy = self
        copy.arguments = arguments.mapValues { argument in
            switch argument {
            case .text(let text): .text(transform(text))
            case .number: argument
            case .message(let message): .message(message.mapTexts(transform))
            }
        }
        return copy
    }

    /// In English.
    package var description: String { text(in: .english) }

    /// In the language of the request that is being answered.
    package var translated: String { text(in: .current) }

    package func text(in language: Language) -> String {
        let pattern =
            key == Self.verbatimKey ? key : language.pattern(for: key, plural: plural, count: count, context: context)
        return Placeholders.fill(pattern, count: count) { arguments[$0]?.text(in: language) }
    }
}

extension Message.Argument: Codable {
    func text(in language: Language) -> String {
        switch self {
        case .text(let text): text
        case .number(let number): String(number)
        case .message(let message): message.text(in: language)
        }
    }

    package init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let text = try? container.decode(String.self) {
            self = .text(text)
        } else if let number = try? container.decode(Int.self) {
            self = .number(number)
        } else {
            self = .message(try container.decode(Message.self))
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .text(let text): try container.encode(text)
        case .number(let number): try container.encode(number)
        case .message(let message): try container.encode(message)
        }
    }
}

/// What can fill a placeholder. Lengths, sizes and dates are formatted first, and passed as text or as a message.
package protocol MessageArgument {
    var messageArgument: Message.Argument { get }
}

extension String: MessageArgument {
    package var messageArgument: Message.Argument { .text(self) }
}

extension Substring: MessageArgument {
    package var messageArgument: Message.Argument { .text(String(self)) }
}

extension Int: MessageArgument {
    package var messageArgument: Message.Argument { .number(self) }
}

extension Message: MessageArgument {
    package var messageArgument: Argument { .message(self) }
}
