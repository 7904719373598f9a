import SatchelBase
import SatchelModel

/// What the names of an audiobook's folders and files say, by the rules that Audiobookshelf's users follow.
package enum AudiobookName {
    package static let fileExtensions: Set = ["aac", "flac", "m4a", "m4b", "mp3", "oga", "ogg", "opus", "wav"]
    /// Audible's, which only its own apps can play.
    package static let lockedExtensions: Set = ["aa", "aax", "aaxc"]

    /// The number of a folder such as `CD 2`. Nil for any other.
    package static func disc(_ folder: String) -> Int? {
        guard folder.utf8.first.map({ "cdCD".utf8.contains($0) }) == true else { return nil }
        return folder.lowercased().wholeMatch(of: /(?:cd|dis[ck])[ _.-]*([0-9]{1,3})(?: of [0-9]+)?/).flatMap {
            Int($0.1)
        }
    }

    /// - Parameter location: The book's folder below the library's, as `Author/Series/Title`, or its file's name
    ///   without the extension.
    package static func metadata(at location: String) -> BookMetadata {
        var folders = location.split(separator: "/").suffix(3).map(String.init)
        let name = folders.popLast() ?? ""
        let seriesName = folders.count == 2 ? folders.last : nil

        var metadata = BookMetadata()
        var title = name
        if title.contains("[") { title.replace(/\s*\[[A-Z0-9]{10}\]/, with: "") }
        if title.hasSuffix("}"), let narrators = title.firstMatch(of: /\s*\{([^{}]*)\}$/) {
            metadata.narrators = people(in: String(narrators.1))
            title.removeSubrange(narrators.range)
        }
        var pieces = title.split(separator: " - ").map(\.trimmed)
        let number = seriesName == nil ? nil : takeSeriesNumber(from: &pieces)
        if pieces.count > 1, let year = pieces.first?.wholeMatch(of: /\(?([0-9]{4})\)?/) {
            metadata.year = Int(year.1)
            pieces.removeFirst()
        }
        metadata.title = pieces.joined(separator: " - ").asLine ?? name.asLine
        metadata.authors = folders.first.map(people) ?? []
        metadata.series = Series(seriesName?.asLine, number: number)
        return metadata
    }

    /// The names in `Ann Reed & Ben Ito`, `Ann Reed, Ben Ito` or `Reed, Ann`.
    package static func people(in text: String) -> [String] {
        let groups = text.replacing(" and ", with: "&").split { $0 == "&" || $0 == ";" }
        return groups.flatMap { people(betweenCommasIn: $0) }.withoutRepeats()
    }

    private static func people(betweenCommasIn text: Substring) -> [String] {
        var names: [String] = []
        for piece in text.split(separator: ",").compactMap({ String($0).asLine }) {
            let isSuffix = ["jr", "sr", "ii", "iii", "phd", "md"].contains(piece.lowercased().filter { $0 != "." })
            if isSuffix, let name = names.popLast() { names.append("\(name), \(piece)") } else { names.append(piece) }
        }
        // A lone word is a surname, and so is one that begins in lower case or with a particle, as `Le Guin` does.
        let words = names.first?.split(separator: " ") ?? []
        let particles = ["da", "de", "del", "di", "du", "la", "le", "van", "von"]
        let isSurnameFirst =
            words.count == 1 || particles.contains(words.first?.lowercased() ?? "")
            || names.count == 2 && !names[1].contains(" ")
        guard isSurnameFirst, names.count.isMultiple(of: 2) else { return names }
        return stride(from: 0, to: names.count, by: 2).map { "\(names[$0 + 1]) \(names[$0])" }
    }

    /// Finds `Book 2`, `Vol. 2`, `2. Title` or a number that stands alone, and leaves the title without it.
    private static func takeSeriesNumber(from pieces: inout [String]) -> String? {
        let pattern = /(?i)(book |vol(?:ume|\.)? ?)?([0-9]{1,3}(?:\.[0-9]{1,2})?)(\.)?(?: +(.+))?/
        for (index, piece) in pieces.enumerated() {
            guard let match = piece.wholeMatch(of: pattern) else { continue }
            let (_, label, number, dot, rest) = match.output
            // `101 Dalmatians` is a title.
            guard rest == nil || label != nil || dot != nil else { continue }
            if let rest { pieces[index] = String(rest) } else { pieces.remove(at: index) }
            return String(number)
        }
        return nil
    }
}
