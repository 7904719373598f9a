import Foundation
import Synchronization

/// The months' names in some languages. Only a whole name or its beginning counts, so `marras` is never March.
struct MonthNames: Sendable {
    /// Tried together when a text does not say which language it is in.
    private static let commonLanguages = """
        bg ca cs da de el es et eu fi fr gl he hr hu id is it lt lv nb nl pl pt ro ru sk sl sr sv tr uk
        """

    /// With the two misspellings that feeds often have. Nearly every date ends here, and so never loads Foundation's data.
    private static let english = MonthNames(
        [
            "january", "february febuary", "march mrz", "april", "may", "june", "july", "august", "september",
            "october", "november", "december",
        ].map { $0.split(separator: " ").map(String.init) })

    private static let common = MonthNames(languages: commonLanguages.split(separator: " ").map(String.init))
    private static let byLanguage = Mutex<[String: MonthNames]>([:])

    /// A word that stands for different months, as `listopad` does in Polish and Croatian, has several.
    private var names: [String: Set<Int>] = [:]
    private var beginnings: [String: Set<Int>] = [:]

    /// - Parameter spellings: For each month, from January.
    private init(_ spellings: [[String]]) {
        for (index, words) in spellings.enumerated() {
            for word in words.map(Self.letters) where word.count >= 2 {
                names[String(word), default: []].insert(index + 1)
                for length in stride(from: 3, to: word.count, by: 1) {
                    beginnings[String(String.UnicodeScalarView(word.prefix(length))), default: []].insert(index + 1)
                }
            }
        }
    }

    private init(languages: [String]) {
        let lists = languages.flatMap { language in
            let formatter = DateFormatter()
            formatter.locale = Locale(identifier: language)
            formatter.calendar = Calendar(identifier: .gregorian)
            let lists: [[String]] = [
                formatter.monthSymbols, formatter.shortMonthSymbols, formatter.standaloneMonthSymbols,
                formatter.shortStandaloneMonthSymbols,
            ]
            return lists.filter { $0.count == 12 }
        }
        self.init((0..<12).map { month in lists.map { $0[month] } })
    }

    /// From 1. Nil for a word that is unknown, or that could be either of two months.
    ///
    /// - Parameter word: In lower case.
    /// - Parameter language: A tag such as `pt-BR`, if the text's language is known.
    static func month(named word: String, in language: String?) -> Int? {
        if let month = english.month(named: word) { return month }
        let folded = String(letters(of: word))
        return language.flatMap(names(of:))?.month(named: folded) ?? common.month(named: folded)
    }

    /// Without case, accents, the mark of an abbreviation, or a preposition as in `d’abril`.
    private static func letters(of name: String) -> String.UnicodeScalarView {
        let word = name.split { $0.isWhitespace || $0 == "’" }.last ?? ""
        return String(word).folded.unicodeScalars.filter(\.properties.isAlphabetic)
    }

    private static func names(of tag: String) -> MonthNames? {
        let language = tag.prefix { $0.isASCII && $0.isLetter }.lowercased()
        guard (2...3).contains(language.count) else { return nil }
        return byLanguage.withLock { known in
            let names = known[language] ?? MonthNames(languages: [language])
            known[language] = names
            return names
        }
    }

    private func month(named word: String) -> Int? {
        guard let months = names[word] ?? beginnings[word], months.count == 1 else { return nil }
        return months.first
    }
}
