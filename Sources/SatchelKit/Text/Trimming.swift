extension StringProtocol {
    /// The text without white space at either end.
    package var trimmed: String {
        let scalars = Substring(self).unicodeScalars
        guard let first = scalars.firstIndex(where: { !$0.isBlank }),
            let last = scalars.lastIndex(where: { !$0.isBlank })
        else { return "" }
        return String(scalars[first...last])
    }
}

extension Unicode.Scalar {
    fileprivate var isBlank: Bool { isASCII ? value <= 0x20 : properties.isWhitespace }
}
