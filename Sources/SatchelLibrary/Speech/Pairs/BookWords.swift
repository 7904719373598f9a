import SatchelBase
import SatchelFormats

/// A book's words, among which it finds those that an engine has heard, mistakes and all.
struct BookWords: Sendable {
    private struct Word: Sendable {
        let text: String
        /// In UTF-16 units.
        let offset: Int
    }

    /// Three heard words in a row that the book has too.
    private struct Match {
        let heardIndex: Int
        let bookIndex: Int

        /// It is nearly the same for all the matches of one passage.
        var shift: Int { bookIndex - heardIndex }
    }

    private static let runLength = 3
    private static let leastMatches = 5
    /// How many words the engine may have dropped or added within one clip.
    private static let drift = 12

    private let words: [Word]

    init(_ sections: [String]) {
        var start = 0
        words = sections.flatMap { text in
            defer { start += text.utf16.count }
            return Self.words(in: text, startingAt: start)
        }
    }

    /// Where each segment begins and the last ends, as far as they are in the book. Empty if they are not.
    ///
    /// - Parameter expected: An offset. Of passages that fit equally, as a refrain's do, the nearest is taken.
    func locate(_ segments: [SpeechSegment], near expected: Int) -> [Alignment.Point] {
        let heard = segments.enumerated().flatMap { index, segment in
            Self.words(in: segment.text, startingAt: 0).map { word in
                let share = Double(word.offset) / Double(segment.text.utf16.count)
                return (text: word.text, segment: index, seconds: segment.start + share * (segment.end - segment.start))
            }
        }
        let passage = bestPassage(among: matches(of: heard.map(\.text)), near: expected)
        guard passage.count >= max(Self.leastMatches, heard.count / 10), let last = passage.last else { return [] }
        return (passage.withoutRepeats { heard[$0.heardIndex].segment } + [last]).map {
            Alignment.Point(offset: words[$0.bookIndex].offset, seconds: heard[$0.heardIndex].seconds)
        }
    }

    private func matches(of heard: [String]) -> [Match] {
        let starts = Dictionary(grouping: heard.indices.dropLast(Self.runLength - 1)) { heard[$0] }
        return words.indices.dropLast(Self.runLength - 1).flatMap { index in
            (starts[words[index].text] ?? [])
                .filter { start in (1..<Self.runLength).allSatisfy { heard[start + $0] == words[index + $0].text } }
                .map { Match(heardIndex: $0, bookIndex: index) }
        }
    }

    /// The largest group of matches that have about the same shift, in the order in which they were heard.
    private func bestPassage(among matches: [Match], near expected: Int) -> [Match] {
        let sorted = matches.sorted { $0.shift < $1.shift }
        let distance = { (group: Range<Int>) in abs(words[sorted[group.lowerBound].bookIndex].offset - expected) }
        var best = 0..<0
        var start = 0
        for end in sorted.indices {
            while sorted[end].shift - sorted[start].shift > Self.drift { start += 1 }
            let group = start..<end + 1
            if group.count > best.count || group.count == best.count && distance(group) < distance(best) {
                best = group
            }
        }
        return sorted[best].sorted { $0.heardIndex < $1.heardIndex }.withoutRepeats(of: \.heardIndex)
    }

    /// Folded. In a script without spaces, each character is a word.
    private static func words(in text: String, startingAt start: Int) -> [Word] {
        var words: [Word] = []
        var current = ""
        var wordStart = start
        var offset = start
        func endWord() {
            if !current.isEmpty { words.append(Word(text: exchange(&current, with: ""), offset: wordStart)) }
        }
        for scalar in text.unicodeScalars {
            defer { offset += scalar.utf16.count }
            // Books and engines write apostrophes differently, and only books have soft hyphens.
            if scalar == "'" || scalar == "’" || scalar == "\u{AD}" { continue }
            let isInWord = scalar.isASCII ? UInt8(scalar.value).isASCIIAlphanumeric : SearchWords.isPartOfWord(scalar)
            if !isInWord || SearchWords.isUnspaced(scalar) { endWord() }
            guard isInWord else { continue }
            if current.isEmpty { wordStart = offset }
            current += scalar.folded
            if SearchWords.isUnspaced(scalar) { endWord() }
        }
        endWord()
        return words
    }
}
