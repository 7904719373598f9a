import SatchelBase
import SatchelModel

/// Splits XML or HTML, however broken, into tokens in one pass. Whatever is not a tag is text.
struct MarkupScanner {
    enum Token {
        /// Text with its character references still in it.
        case text(ArraySlice<UInt8>)
        case characterData(ArraySlice<UInt8>)
        case start(Tag)
        case end(String)
    }

    struct Tag {
        var name: String
        /// Values have their character references still in them.
        var attributes: [(name: ArraySlice<UInt8>, value: ArraySlice<UInt8>)] = []
        var isSelfClosing = false

        /// The decoded value of an attribute, given its name in lower case.
        subscript(name: String) -> String? {
            attributes.first { $0.name.lazy.map(\.asciiLowercased).elementsEqual(name.utf8) }.map {
                Entities.decode($0.value)
            }
        }
    }

    static let attributeLimit = 256

    private var tokenStart: Int

    private let bytes: ArraySlice<UInt8>
    private let attributeLimit: Int
    private var index: Int
    private var absentMarkers: [String] = []
    private var guessesLeft = 200

    init(_ bytes: ArraySlice<UInt8>, attributeLimit: Int = attributeLimit) {
        self.attributeLimit = attributeLimit
        self.bytes = bytes
        (index, tokenStart) = (bytes.startIndex, bytes.startIndex)
    }

    /// The source of the token that `next()` returned last.
    var tokenSource: ArraySlice<UInt8> { bytes[tokenStart..<index] }

    /// Comments, processing instructions and declarations are skipped.
    mutating func next() -> Token? {
        while index < bytes.endIndex {
            tokenStart = index
            if current != "<" {
                index = bytes[index...].firstIndex(ofByte: "<") ?? bytes.endIndex
                return .text(bytes[tokenStart..<index])
            }
            index += 1
            if current != "!", current != "?" {
                // A failed tag is not scanned again, which keeps hostile input linear.
                return readTag() ?? .text(bytes[tokenStart..<index])
            } else if skip("![CDATA[") {
                // An opening that is never closed is dropped, and what follows is read as markup.
                guard let end = endOfCharacterData() else { continue }
                defer { index = end }
                return .characterData(bytes[index..<end - 3])
            } else if skip("!--") {
                guard let end = find("-->") else { return .text(bytes[tokenStart..<index]) }
                index = end
            } else if byte(at: index + 1).isASCIILetter {
                skipDeclaration()
            } else {
                return .text(bytes[tokenStart..<index])
            }
        }
        return nil
    }

    /// Skips the content of an element such as `script`, in which `<` starts no tag.
    mutating func skipRawText(of name: String) {
        _ = takeRawText(of: name)
    }

    /// The same, and returns that content.
    mutating func takeRawText(of name: String) -> ArraySlice<UInt8> {
        let start = index
        while index < bytes.endIndex {
            skip(past: "</")
            guard bytes[index...].lazy.map(\.asciiLowercased).starts(with: name.utf8) else { continue }
            let content = bytes[start..<index - 2]
            skip(past: ">")
            return content
        }
        return bytes[start...]
    }

    private var current: UInt8 { byte(at: index) }

    private func byte(at position: Int) -> UInt8 { position < bytes.endIndex ? bytes[position] : 0 }

    private func end(ofRunFrom start: Int, where belongs: (UInt8) -> Bool) -> Int {
        var position = start
        while position < bytes.endIndex, belongs(bytes[position]) { position += 1 }
        return position
    }

    private mutating func take(while belongs: (UInt8) -> Bool) -> ArraySlice<UInt8> {
        let start = index
        index = end(ofRunFrom: index, where: belongs)
        return bytes[start..<index]
    }

    private mutating func skipBlanks() {
        index = end(ofRunFrom: index) { $0 <= 0x20 }
    }

    private mutating func skip(_ text: String) -> Bool {
        guard bytes[index...].starts(with: text.utf8) else { return false }
        index += text.utf8.count
        return true
    }

    private mutating func skip(past marker: String) {
        index = find(marker) ?? bytes.endIndex
    }

    /// The index just past the next `marker`. One that is not there is not looked for again.
    private mutating func find(_ marker: String) -> Int? {
        guard !absentMarkers.contains(marker) else { return nil }
        let end = bytes[index...].index(after: marker)
        if end == nil { absentMarkers.append(marker) }
        return end
    }

    private mutating func endOfCharacterData() -> Int? {
        guard let end = find("]]>") else { return nil }
        return Self.swallowsAnEntry(bytes[index..<end]) && spendGuess() ? nil : end
    }

    /// Whether character data has lost its end, and so runs on into a later entry's.
    static func swallowsAnEntry(_ text: ArraySlice<UInt8>) -> Bool {
        guard text.firstIndex(ofByte: "[") != nil, let inner = text.index(after: "[CDATA[") else { return false }
        return ["</item>", "</entry>"].contains { text[..<inner].index(after: $0) != nil }
    }

    /// A guess reads ahead and then goes back, so their number is capped to keep hostile input linear.
    private mutating func spendGuess() -> Bool {
        guessesLeft -= 1
        return guessesLeft >= 0
    }

    /// A DOCTYPE's inner declarations are skipped one by one, so only quotes need care.
    private mutating func skipDeclaration() {
        let minding: (UInt8) -> Bool = current == "!" ? { $0 == "\"" || $0 == "'" } : { _ in false }
        while index < bytes.endIndex, current != "<" {
            let byte = current
            index += 1
            if byte == ">" { return }
            if minding(byte) { index = min(end(ofRunFrom: index) { $0 != byte } + 1, bytes.endIndex) }
        }
    }

    private mutating func readTag() -> Token? {
        let isEnd = current == "/"
        if isEnd { index += 1 }
        guard current.isASCIILetter || current == "_" else { return nil }
        var tag = Tag(name: String(decoding: take(while: \.isNameCharacter), as: UTF8.self))
        guard current <= 0x20 || current == ">" || current == "/" && byte(at: index + 1) != "/" else { return nil }
        while index < bytes.endIndex, current != "<" {
            if current == ">" {
                index += 1
                return isEnd ? .end(tag.name) : .start(tag)
            } else if current.isASCIILetter || current == "_" {
                let attribute = readAttribute()
                if tag.attributes.count < attributeLimit { tag.attributes.append(attribute) }
                tag.isSelfClosing = false
            } else {
                if current > 0x20 { tag.isSelfClosing = current == "/" }
                index += 1
            }
        }
        return nil
    }

    private mutating func readAttribute() -> (ArraySlice<UInt8>, ArraySlice<UInt8>) {
        let name = take(while: \.isNameCharacter)
        skipBlanks()
        guard skip("=") else { return (name, []) }
        skipBlanks()
        let quote = current
        guard quote == "\"" || quote == "'" else {
            var value = take { $0 > 0x20 && $0 != ">" && $0 != "<" }
            if current == ">", value.last == UInt8(ascii: "/") { (value, index) = (value.dropLast(), index - 1) }
            // A word processor has curled the quotes.
            let isCurled = value.starts(with: [0xE2, 0x80]) && value.suffix(3).starts(with: [0xE2, 0x80])
            return (name, isCurled ? value.dropFirst(3).dropLast(3) : value)
        }
        let start = index + 1
        let first = bytes[start...].firstIndex(ofByte: Unicode.Scalar(quote)) ?? bytes.endIndex
        let end = endsValue(first) ? first : guessEnd(of: bytes[start..<first], quote: quote)
        index = byte(at: end) == quote ? end + 1 : end
        return (name, bytes[start..<end])
    }

    /// Whether the end of the tag, or another attribute, follows this quote.
    private func endsValue(_ quoteIndex: Int) -> Bool {
        let next = end(ofRunFrom: quoteIndex + 1) { $0 <= 0x20 || $0 == "/" }
        return byte(at: next) == ">"
            || byte(at: end(ofRunFrom: end(ofRunFrom: next, where: \.isNameCharacter)) { $0 <= 0x20 }) == "="
    }

    /// Where a value ends if its quotes are wrong. `value` runs up to the next quote.
    private mutating func guessEnd(of value: ArraySlice<UInt8>, quote: UInt8) -> Int {
        guard spendGuess() else { return value.endIndex }
        let markup = value.firstIndex(ofByte: "<")
        // The closing quote is missing, at the end of the tag or before the next attribute.
        if let end = value[..<(markup ?? value.endIndex)].firstIndex(ofByte: ">"), markup != nil {
            return end > value.startIndex && bytes[end - 1] == "/" ? end - 1 : end
        }
        if markup == nil, value.last == UInt8(ascii: "="), let gap = value.lastIndex(where: \.isASCIISpace) {
            return gap
        }
        // Quotes are left unescaped inside it, as in `"The "Best" Show"` or `"<a href="x">y</a>"`.
        var depth = 0
        for position in value.startIndex..<min(value.endIndex + 4096, bytes.endIndex) {
            let byte = bytes[position]
            depth += byte == "<" ? 1 : byte == ">" ? -1 : 0
            guard position > value.endIndex else { continue }
            if depth < 0 || depth == 0 && byte == "=" { break }
            if depth == 0, byte == quote, endsValue(position) { return position }
        }
        return value.endIndex
    }
}

extension UInt8 {
    fileprivate var isNameCharacter: Bool {
        isASCIIAlphanumeric || self == ":" || self == "-" || self == "_" || self == "."
    }
}
