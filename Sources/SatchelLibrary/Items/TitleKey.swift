import SatchelBase
import SatchelModel

/// What titles are sorted by.
enum TitleKey {
    private static let englishArticles = ["the ", "a ", "an "]
    private static let otherArticles = [
        "es": ["el ", "la ", "los ", "las ", "un ", "una ", "unos ", "unas "],
        "pt": ["o ", "a ", "os ", "as ", "um ", "uma ", "uns ", "umas "],
    ]

    /// Without accents, opening punctuation or an article, and with numbers in their order.
    ///
    /// - Parameter language: The title's own, since "As" is an article in "As Meninas" but not in "As You Like It".
    static func of(_ title: String, in language: String? = nil) -> String {
        let code = language.map(Facet.languageCode)
        let letters = code == "es" ? foldedKeepingEnye(title) : title.folded
        var words = letters.drop { !$0.isLetter && !$0.isNumber }
        let articles = code.flatMap { otherArticles[$0] } ?? []
        if let article = articles.first(where: { words.hasPrefix($0) }) {
            words.trimPrefix(article)
        } else {
            for article in englishArticles { words.trimPrefix(article) }
        }
        return String(words.prefix(100)).withPaddedNumbers
    }

    static func ofBook(_ item: Item) -> String { of(item.title, in: item.book?.language) }

    /// Spanish has ñ as a letter of its own, between n and o.
    private static func foldedKeepingEnye(_ title: String) -> String {
        title.lowercased().map { $0 == "ñ" ? "n~" : String($0).folded }.joined()
    }
}
