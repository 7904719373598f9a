extension String {
    /// The text as one path segment or query value.
    package var escapedForURL: String { percentEscaped { $0.isUnreserved } }

    /// Writes each byte that `keeping` refuses as `%XX`.
    package func percentEscaped(keeping: (UInt8) -> Bool) -> String {
        var text = self
        if text.withUTF8({ $0.allSatisfy(keeping) }) { return self }
        let digit = { (value: UInt8) in value + (value < 10 ? UInt8(ascii: "0") : UInt8(ascii: "A") - 10) }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count * 2)
        for byte in utf8 {
            if keeping(byte) {
                bytes.append(byte)
            } else {
                bytes += [UInt8(ascii: "%"), digit(byte >> 4), digit(byte & 15)]
            }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Decodes each `%XX`, and leaves a `%` that starts no escape as it is.
    package var percentDecoded: String {
        guard utf8.contains(UInt8(ascii: "%")) else { return self }
        var bytes: [UInt8] = []
        var rest = utf8[...]
        while let byte = rest.popFirst() {
            let digits = byte == "%" ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
            if digits.count == 2 {
                bytes.append(UInt8(digits[0] * 16 + digits[1]))
                rest = rest.dropFirst(2)
            } else {
                bytes.append(byte)
            }
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}

extension UInt8 {
    var isUnreserved: Bool { isASCIIAlphanumeric || self == "-" || self == "." || self == "_" || self == "~" }
}
