import SatchelBase

/// What titles are sorted by.
enum TitleKey {
    /// Without accents, opening punctuation or an English article, and with numbers in their order.
    static func of(_ title: String) -> String {
        var words = title.folded.drop { !$0.isLetter && !$0.isNumber }
        for article in ["the ", "a ", "an "] { words.trimPrefix(article) }
        return String(words.prefix(100)).withPaddedNumbers
    }
}
