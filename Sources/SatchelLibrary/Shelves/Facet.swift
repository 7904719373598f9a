import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Something that books and audiobooks are filed under. Its name is stored.
package enum Facet: String, CaseIterable, Sendable, SQLConvertible {
    case author, narrator, series, language, format
    /// A book and its audiobook are one work.
    case work
    /// Every book is under these two once, with no name, in the order that they stand for.
    case byAuthor, byRating

    /// Those that a list can be narrowed by.
    package static let filters: [Facet] = [.series, .author, .narrator, .language, .format]

    /// What a name is compared and sorted by. People are sorted by surname, however their name is written.
    func key(of name: String) -> String {
        switch self {
        case .author, .narrator: Self.surnameFirst(name)
        case .series: TitleKey.of(name).nonEmpty ?? name
        case .language: Self.languageCode(name)
        case .format, .work, .byAuthor, .byRating: name.lowercased()
        }
    }

    /// `en` for `eng` or `en-GB`.
    package static func languageCode(_ tag: String) -> String {
        let code = tag.lowercased().prefix { $0 != "-" && $0 != "_" }
        return code.utf8.count == 3
            ? Locale.LanguageCode(String(code)).identifier(.alpha2) ?? String(code) : String(code)
    }

    /// Under `byRating`, where the best come first. Whatever is rated at least as well sorts before this and a `~`.
    static func rank(ofRating rating: Double?) -> String {
        String(rating.map { 200 - Int(($0 * 10).rounded()) } ?? 999)
    }

    private static func surnameFirst(_ name: String) -> String {
        let pieces = name.folded.split(separator: ",").map { piece in
            piece.split { $0 == " " || $0 == "." }
        }
        let suffixes = pieces.joined().filter { ["jr", "sr", "ii", "iii", "iv"].contains($0) }
        let parts = pieces.map { $0.filter { !suffixes.contains($0) } }.filter { !$0.isEmpty }
        // `Le Guin, Ursula` is filed as `Ursula Le Guin` is.
        let words = parts.dropFirst().joined() + (parts.first ?? [])
        return (words.suffix(1) + words.dropLast() + suffixes).joined(separator: " ").nonEmpty ?? name
    }
}

/// Narrows a list to some books and audiobooks.
package struct BookFilter: Equatable, Sendable {
    package var names: [Facet: String] = [:]
    package var minimumRating: Double?

    package init() {}

    /// The one that leaves the fewest books, if it is one that few books share.
    var narrowest: Facet? { [.series, .work, .author, .narrator].first { names[$0] != nil } }

    /// On `user_item u`.
    var conditions: [SQL] {
        let filed = Facet.allCases.compactMap { facet -> SQL? in
            names[facet].map { "facet = \(facet) AND key = \(facet.key(of: $0))" }
        }
        let rated = minimumRating.map { rating -> SQL in
            "facet = \(Facet.byRating) AND key = '' AND sort_key < \(Facet.rank(ofRating: rating) + "~")"
        }
        return (filed + [rated].compactMap { $0 }).map {
            "EXISTS (SELECT 1 FROM facet INDEXED BY facet_by_item WHERE item_id = u.item_id AND user_id = u.user_id AND \($0))"
        }
    }
}
