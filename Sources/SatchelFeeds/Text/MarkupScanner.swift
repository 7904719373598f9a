import SatchelKit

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

    /// The offset of the token that `next()` returned last.
    private(set) var tokenStart: Int

    private let bytes: ArraySlice<UInt8>
    private let attributeLimit: Int
    private var index: Int

    init(_ bytes: ArraySlice<UInt8>, attributeLimit: Int = attributeLimit) {
        self.attributeLimit = attributeLimit
        self.bytes = bytes
        (index, tokenStart) = (bytes.startIndex, bytes.startIndex)
    }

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
                let start = index
                let end = bytes[index...].index(after: "]]>")
                index = end ?? bytes.endIndex
                return .characterData(bytes[start..<(end.map { $0 - 3 } ?? index)])
            } else if skip("!--") {
                skip(past: "-->")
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
        while index < bytes.endIndex {
            skip(past: "</")
            if bytes[index...].lazy.map(\.asciiLowercased).starts(with: name.utf8) { return skip(past: ">") }
        }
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
        index = bytes[index...].index(after: marker) ?? bytes.endIndex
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
            return (name, value)
        }
        let (start, end) = (index + 1, closingQuote(quote, from: index + 1))
        index = min(end + 1, bytes.endIndex)
        return (name, bytes[start..<end])
    }

    /// Allows for quotes left unescaped inside a value, as in `text="The "Best" Show"`.
    private func closingQuote(_ quote: UInt8, from start: Int) -> Int {
        let first = bytes[start...].firstIndex(ofByte: Unicode.Scalar(quote)) ?? bytes.endIndex
        var candidate = first
        while byte(at: candidate) == quote {
            let next = end(ofRunFrom: candidate + 1) { $0 <= 0x20 || $0 == "/" }
            let afterName = end(ofRunFrom: end(ofRunFrom: next, where: \.isNameCharacter)) { $0 <= 0x20 }
            if byte(at: next) == ">" || byte(at: afterName) == "=" { return candidate }
            candidate = end(ofRunFrom: candidate + 1) { $0 != quote && $0 != "=" && $0 != ">" && $0 != "<" }
        }
        return first
    }
}

extension UInt8 {
    fileprivate var isNameCharacter: Bool {
        isASCIIAlphanumeric || self == ":" || self == "-" || self == "_" || self == "."
    }
}
