import SatchelBase

/// What titles are sorted by.
enum TitleKey {
    private static let digits: ClosedRange<Character> = "0"..."9"
    private static let numberWidth = 6

    /// Without accents, opening punctuation or an English article, and with numbers in their order.
    static func of(_ title: String) -> String {
        var words = title.folded.drop { !$0.isLetter && !$0.isNumber }
        for article in ["the ", "a ", "an "] { words.trimPrefix(article) }
        var key = ""
        var rest = words.prefix(100)
        while !rest.isEmpty {
            let text = rest.prefix { !digits.contains($0) }
            let number = rest[text.endIndex...].prefix(while: digits.contains)
            let padding = number.isEmpty ? 0 : max(numberWidth - number.count, 0)
            key += text + String(repeating: "0", count: padding) + number
            rest = rest[number.endIndex...]
        }
        return key
    }
}
