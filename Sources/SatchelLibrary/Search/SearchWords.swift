import SatchelBase

/// Prepares text for FTS5's `ascii` tokenizer: folds case and accents, and cuts scripts that have no spaces into
/// overlapping pairs, so that `東京` is found inside `東京都`.
///
/// A contentless index forgets an item only when given its words again, so a change to the result needs a migration
/// that rebuilds the index.
enum SearchWords {
    static func indexed(_ text: [UInt8]) -> String {
        String(decoding: transform(text, endingRunsWithLastCharacter: true), as: UTF8.self)
    }

    /// The same words without most of their repeats, for an index that keeps no positions and is quicker for it.
    static func indexedThinly(_ text: [UInt8]) -> String {
        transform(text, endingRunsWithLastCharacter: true).withUnsafeBufferPointer { words in
            String(unsafeUninitializedCapacity: words.count + 1) { output in
                // Where the word with each hash was last seen. Nothing is probed, so no text can make this slow.
                var seen = [Range<Int>](repeating: 0..<0, count: 512)
                var (start, hash, length) = (0, 0, 0)
                for end in 0...words.count {
                    if end < words.count, words[end] >= 0x80 || words[end].isASCIIAlphanumeric {
                        hash = hash &* 31 &+ Int(words[end])
                        continue
                    }
                    let word = start..<end
                    if !word.isEmpty, !words[exchange(&seen[hash & 511], with: word)].elementsEqual(words[word]) {
                        length = output[length...].initialize(fromContentsOf: words[word]) + 1
                        output[length - 1] = 0x20
                    }
                    (start, hash) = (end + 1, 0)
                }
                return length
            }
        }
    }

    /// The words of a query. They hold no ASCII punctuation, so none can be taken for FTS5 syntax.
    static func query(_ text: String) -> [String] {
        transform(Array(text.utf8), endingRunsWithLastCharacter: false)
            .split { $0 < 0x80 && !$0.isASCIIAlphanumeric }.map { String(decoding: $0, as: UTF8.self) }
    }

    static func isUnspaced(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3005, 0x3041...0x30FF, 0x3400...0x9FFF, 0xAC00...0xD7A3,
            0xF900...0xFAFF, 0x20000...0x323AF:
            true
        default: false
        }
    }

    /// With the last character of a run indexed alone, every character starts some word and can be found as a prefix.
    private static func transform(_ text: [UInt8], endingRunsWithLastCharacter: Bool) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(text.count)
        var rest = text[...]
        while !rest.isEmpty {
            let ascii = rest.prefix { $0 < 0x80 }
            let other = rest[ascii.endIndex...].prefix { $0 >= 0x80 }
            rest = rest[other.endIndex...]
            output += ascii
            var run: [Unicode.Scalar] = []
            func endRun() {
                guard let last = run.last else { return }
                output.append(0x20)
                for (first, second) in zip(run, run.dropFirst()) { output += Array(first.utf8) + second.utf8 + [0x20] }
                if run.count == 1 || endingRunsWithLastCharacter { output += Array(last.utf8) + [0x20] }
                run = []
            }
            for scalar in String(decoding: other, as: UTF8.self).folded.unicodeScalars {
                if isUnspaced(scalar), isPartOfWord(scalar) {
                    run.append(scalar)
                } else {
                    endRun()
                    output += (isPartOfWord(scalar) ? scalar : " ").utf8
                }
            }
            endRun()
        }
        return output
    }

    static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.properties.generalCategory {
        case .lowercaseLetter, .uppercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter, .decimalNumber,
            .letterNumber, .spacingMark:
            true
        case .nonspacingMark: !scalar.properties.isVariationSelector
        default: false
        }
    }
}
