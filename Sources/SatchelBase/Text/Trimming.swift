extension StringProtocol {
    package var trimmed: String { String(self).trimmed }
}

extension String {
    /// The text without white space at either end.
    package var trimmed: String {
        let isVisible = { (byte: UInt8?) in (0x21..<0x80).contains(byte ?? 0) }
        if isVisible(utf8.first), isVisible(utf8.last) { return self }
        let scalars = unicodeScalars
        guard let first = scalars.firstIndex(where: { !$0.isBlank }),
            let last = scalars.lastIndex(where: { !$0.isBlank })
        else { return "" }
        return String(scalars[first...last])
    }
}

extension Unicode.Scalar {
    fileprivate var isBlank: Bool { isASCII ? value <= 0x20 : properties.isWhitespace }
}
