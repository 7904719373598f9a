extension StringProtocol {
    /// The text without white space at either end.
    package var trimmed: String {
        let text = String(self)
        let isVisible = { (byte: UInt8?) in (0x21..<0x80).contains(byte ?? 0) }
        if isVisible(text.utf8.first), isVisible(text.utf8.last) { return text }
        let scalars = text.unicodeScalars
        guard let first = scalars.firstIndex(where: { !$0.isBlank }),
            let last = scalars.lastIndex(where: { !$0.isBlank })
        else { return "" }
        return String(scalars[first...last])
    }
}

extension Unicode.Scalar {
    fileprivate var isBlank: Bool { isASCII ? value <= 0x20 : properties.isWhitespace }
}
