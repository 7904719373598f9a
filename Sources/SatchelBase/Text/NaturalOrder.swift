extension String {
    private static let numberWidth = 6

    /// With its numbers padded, so that `2` sorts before `10`.
    package var withPaddedNumbers: String {
        var padded: [UInt8] = []
        var rest = utf8[...]
        while !rest.isEmpty {
            let text = rest.prefix { !$0.isASCIIDigit }
            let number = rest[text.endIndex...].prefix(while: \.isASCIIDigit)
            let padding = number.isEmpty ? 0 : Swift.max(Self.numberWidth - number.count, 0)
            padded += text
            padded += repeatElement(UInt8(ascii: "0"), count: padding)
            padded += number
            rest = rest[number.endIndex...]
        }
        return String(decoding: padded, as: UTF8.self)
    }

    /// Sorts paths as a file manager does: in any case, with numbers in their order, and a folder's files together.
    package var naturalSortKey: String {
        // A space sorts before a dot and a slash, so `1 extra.png` would otherwise come before `1.png`.
        withoutFileExtension.folded.withPaddedNumbers.replacing("/", with: "\u{1}")
    }
}

extension Sequence {
    package func sortedNaturally(by path: (Element) -> String) -> [Element] {
        map { (key: path($0).naturalSortKey, path: path($0), element: $0) }
            .sorted { ($0.key, $0.path) < ($1.key, $1.path) }.map(\.element)
    }
}
