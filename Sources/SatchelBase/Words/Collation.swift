import Foundation

extension Language {
    package var locale: Locale { Locale(identifier: tag) }
}

extension Sequence {
    /// In the alphabetical order of the current language, where Spanish has "Nuevo Laredo" before "Ñuñoa".
    /// It is for short lists. Long ones are stored in the order of a key.
    package func sortedForReader(by name: (Element) -> String) -> [Element] {
        let locale = Language.current.locale
        return sorted { name($0).compare(name($1), options: .numeric, locale: locale) == .orderedAscending }
    }
}
