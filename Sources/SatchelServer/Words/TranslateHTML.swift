import HTML
import SatchelBase

/// Like `t`, for a sentence with markup in it. The translation is escaped, and so is any text that an argument
/// interpolates.
///
///     tHTML("Run {command} as {name}.", ["command": "<code>satchel serve</code>", "name": "\(user.name)"])
func tHTML(_ key: String, _ arguments: KeyValuePairs<String, HTML>, context: String? = nil) -> HTML {
    fill(Language.current.pattern(for: key, plural: nil, count: nil, context: context), count: nil, arguments)
}

/// The same for a text that depends on a number, which also fills `{count}` unless an argument does.
func tHTML(_ key: String, plural: String, count: Int, _ arguments: KeyValuePairs<String, HTML>, context: String? = nil)
    -> HTML
{
    fill(Language.current.pattern(for: key, plural: plural, count: count, context: context), count: count, arguments)
}

private func fill(_ pattern: String, count: Int?, _ arguments: KeyValuePairs<String, HTML>) -> HTML {
    var parts: [HTML] = []
    Placeholders.scan(pattern) { piece in
        switch piece {
        case .text(let text):
            parts.append("\(text)")
        case .placeholder(let name):
            let markup = arguments.first { $0.key == name }?.value
            parts.append(markup ?? "\(Placeholders.fallback(for: name, count: count))")
        }
    }
    return "\(parts)"
}

extension HTML.StringInterpolation {
    /// Writes a message in the current language, escaped.
    mutating func appendInterpolation(_ message: Message) {
        appendInterpolation(message.translated)
    }
}
