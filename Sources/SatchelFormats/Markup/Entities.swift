import SatchelBase

/// Character references, such as `&eacute;` and `&#8217;`.
package enum Entities {
    /// Replaces each reference once. An `&` that starts none stays.
    package static func decode(_ text: String) -> String {
        text.utf8.contains { $0 == "&" } ? decode(Array(text.utf8)[...]) : text
    }

    static func decode(_ bytes: ArraySlice<UInt8>) -> String {
        var output: [UInt8] = []
        decode(bytes, into: &output)
        return String(decoding: output, as: UTF8.self)
    }

    static func decode(_ bytes: ArraySlice<UInt8>, into output: inout [UInt8]) {
        var rest = bytes
        while let ampersand = rest.firstIndex(ofByte: "&") {
            output += rest[..<ampersand]
            let (text, length) = reference(at: rest[ampersand...]) ?? ("&", 1)
            output += text.utf8
            rest = rest[(ampersand + length)...]
        }
        output += rest
    }

    /// The text as XML or HTML character data, safe in a double-quoted attribute too.
    package static func escape(_ text: String) -> String {
        var text = text
        var output: [UInt8] = []
        text.withUTF8 { MarkupEscaping.append($0, escaping: .double, to: &output) }
        return String(decoding: output, as: UTF8.self)
    }

    static func escape(_ bytes: ArraySlice<UInt8>, into output: inout [UInt8]) {
        bytes.withUnsafeBufferPointer { MarkupEscaping.append($0, escaping: .double, to: &output) }
    }

    /// The text that the reference at the start of the bytes stands for, and the reference's length.
    private static func reference(at bytes: ArraySlice<UInt8>) -> (String, length: Int)? {
        guard let (name, length) = name(at: bytes) else { return nil }
        guard let code = code(in: name) else {
            return name.utf8.contains { $0 == "#" } ? nil : NamedEntities.text(named: name).map { ($0, length) }
        }
        // JavaScript tools write an emoji as the two halves of its UTF-16 form.
        if let high = UInt16(exactly: code), UTF16.isLeadSurrogate(high),
            let next = Self.name(at: bytes.dropFirst(length)),
            let low = Self.code(in: next.name).flatMap(UInt16.init(exactly:)), UTF16.isTrailSurrogate(low)
        {
            return (String(decoding: [high, low], as: UTF16.self), length + next.length)
        }
        let scalar = UInt8(exactly: code).map(TextDecoding.windows1252) ?? Unicode.Scalar(code) ?? "\u{FFFD}"
        return (String(scalar), length)
    }

    /// What stands between `&` and `;`, and the length with those two.
    private static func name(at bytes: ArraySlice<UInt8>) -> (name: String, length: Int)? {
        let body = bytes.dropFirst().prefix(NamedEntities.longestName).prefix { $0.isASCIIAlphanumeric || $0 == "#" }
        guard bytes.first == UInt8(ascii: "&"), bytes[body.endIndex...].first == UInt8(ascii: ";") else { return nil }
        return (String(decoding: body, as: UTF8.self), body.count + 2)
    }

    /// The number in `#8217` or `#x2019`.
    private static func code(in name: String) -> UInt32? {
        guard name.hasPrefix("#") else { return nil }
        let isHexadecimal = name.hasPrefix("#x") || name.hasPrefix("#X")
        return isHexadecimal ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    }
}
