/// A whole sentence or label in the current language.
///
///     t("Removed {title}", ["title": item.title])
///
/// The result is for showing at once. What is thrown, stored or kept in a `static let` must be a `Message` instead.
///
/// - Parameters:
///   - key: The English text, as a literal.
///   - context: Tells apart the meanings of one English text, as in `t("Play", context: "verb")`.
package func t(_ key: String, _ arguments: Message.Arguments = [:], context: String? = nil) -> String {
    translate(key, plural: nil, count: nil, arguments, context: context)
}

/// The same for a text that depends on a number, which also fills `{count}`.
///
///     t("{count} episode", plural: "{count} episodes", count: episodes.count)
package func t(_ key: String, plural: String, count: Int, _ arguments: Message.Arguments = [:], context: String? = nil)
    -> String
{
    translate(key, plural: plural, count: count, arguments, context: context)
}

/// Makes no `Message`, which would cost a dictionary for each label of each row.
private func translate(_ key: String, plural: String?, count: Int?, _ arguments: Message.Arguments, context: String?)
    -> String
{
    let language = Language.current
    let pattern = language.pattern(for: key, plural: plural, count: count, context: context)
    if arguments.isEmpty, count == nil { return pattern }
    return Placeholders.fill(pattern, count: count) { name in
        arguments.first { $0.key == name }?.value.messageArgument.text(in: language)
    }
}
