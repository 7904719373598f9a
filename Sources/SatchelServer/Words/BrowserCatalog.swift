import EmbeddedFiles
import SatchelBase

/// The share of a language that the browser's scripts use, as an asset that a page runs before `main.js`.
/// `Web/text/words.js` reads it. English has none, since the keys are English.
struct BrowserCatalog: Encodable {
    static let folder = "catalogs/"

    /// The plural form of each count below 200, so that the browser need not evaluate the rule.
    let pluralForms: [Int]
    /// The forms of each translation, by `Catalog.identifier`.
    private(set) var translations: [String: [String]] = [:]

    init(of language: Language) {
        pluralForms = (0..<200).map(language.pluralRule.form)
        for entry in Self.browsersEntries {
            let identifier = Catalog.identifier(of: entry.key, context: entry.context)
            translations[identifier] = language.forms(of: entry.key, plural: entry.plural, context: entry.context)
        }
    }

    static func assetName(for language: Language) -> String? {
        language === Language.english ? nil : "\(folder)\(language.tag).js"
    }

    static var assets: [(String, [UInt8])] {
        Languages.all.compactMap { language in
            guard let name = assetName(for: language) else { return nil }
            return (name, Array("globalThis.satchelCatalog = \(BrowserCatalog(of: language).jsonText);\n".utf8))
        }
    }

    /// From the template, because a translator's tool may drop the references from a PO file.
    private static let browsersEntries: [POFile.Entry] = {
        let template = EmbeddedFiles.all(under: "Words").first { $0.name == "messages.pot" }?.bytes ?? []
        let entries = (try? POFile.entries(in: String(decoding: template, as: UTF8.self))) ?? []
        return entries.filter { entry in entry.references.contains { $0.hasPrefix("Web/") } }
    }()
}
