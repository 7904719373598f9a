/// One language's translations, from a gettext PO file. Entries that are fuzzy or not fully translated are left out.
package struct Catalog: Sendable {
    package let pluralRule: PluralRule
    private var translations: [String: [String]] = [:]

    package init(po text: String) throws(POFile.Malformed) {
        let entries = try POFile.entries(in: text)
        pluralRule = try Self.pluralRule(inHeader: entries.first { $0.key.isEmpty })
        for entry in entries where !entry.key.isEmpty && !entry.isFuzzy && !entry.forms.contains("") {
            translations[Self.identifier(of: entry.key, context: entry.context)] = entry.forms
        }
    }

    /// The key, after its context and U+0004 if it has one, as gettext joins them.
    package static func identifier(of key: String, context: String?) -> String {
        context.map { "\($0)\u{4}\(key)" } ?? key
    }

    func forms(of key: String, context: String?) -> [String]? {
        translations[Self.identifier(of: key, context: context)]
    }

    /// Reads a line such as `Plural-Forms: nplurals=2; plural=(n != 1);`.
    private static func pluralRule(inHeader header: POFile.Entry?) throws(POFile.Malformed) -> PluralRule {
        let lines = header?.forms.first?.split(separator: "\n")
        guard let header, let line = lines?.first(where: { $0.hasPrefix("Plural-Forms:") }) else { return .english }
        let settings = line.filter { $0 != " " }.split(separator: ";")
        let expression = settings.first { $0.hasPrefix("plural=") }?.dropFirst("plural=".count)
        guard let expression, let rule = PluralRule(String(expression)) else {
            throw POFile.Malformed(line: header.line)
        }
        return rule
    }
}
