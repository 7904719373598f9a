/// A language that Satchel can speak. Whatever it has no translation for is said in English.
package final class Language: Sendable {
    private enum Source {
        case english
        case pseudo
        case catalog(Catalog)
    }

    /// The language of the request that is being answered, and English anywhere else.
    @TaskLocal package static var current: Language = .english

    package static let english = Language(tag: "en", source: .english)
    /// Made from English by rule, as in `⟦Ŕéɱóṽéð {title}⟧`, so that a text which bypasses the catalog stands out.
    package static let pseudo = Language(tag: "en-XA", source: .pseudo)

    /// As in `<html lang>`: `es`, `pt-BR`.
    package let tag: String
    private let source: Source

    private init(tag: String, source: Source) {
        self.tag = tag
        self.source = source
    }

    package convenience init(tag: String, catalog: Catalog) {
        self.init(tag: tag, source: .catalog(catalog))
    }

    package var pluralRule: PluralRule {
        if case .catalog(let catalog) = source { catalog.pluralRule } else { .english }
    }

    /// The translation of a key, with one text for each plural form.
    package func forms(of key: String, plural: String?, context: String?) -> [String]? {
        switch source {
        case .english: nil
        case .pseudo: [key, plural].compactMap { $0.map(Self.pseudoTranslation) }
        case .catalog(let catalog): catalog.forms(of: key, context: context)
        }
    }

    /// The text to show, with its placeholders still to fill.
    package func pattern(for key: String, plural: String?, count: Int?, context: String?) -> String {
        if let forms = forms(of: key, plural: plural, context: context) {
            let form = count.map(pluralRule.form) ?? 0
            if forms.indices.contains(form) { return forms[form] }
        }
        return count?.magnitude == 1 ? key : plural ?? key
    }

    private static let accentedLetters = Dictionary(
        uniqueKeysWithValues: zip(
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
            "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"))

    private static func pseudoTranslation(of english: String) -> String {
        var result = ""
        Placeholders.scan(english) { piece in
            switch piece {
            case .text(let text): result += String(text.map { accentedLetters[$0] ?? $0 })
            case .placeholder(let name): result += "{\(name)}"
            }
        }
        return "⟦\(result)⟧"
    }
}
