import CSystem

extension String {
    /// The text without anything that a terminal would obey: control characters and changes of direction.
    func inert(keepingLineBreaks: Bool = false) -> String {
        let scalars = unicodeScalars.compactMap { scalar -> Unicode.Scalar? in
            switch scalar.value {
            case 0x0A: keepingLineBreaks ? scalar : " "
            case 0x09, 0x2028, 0x2029: " "
            case ..<0x20, 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069: nil
            default: scalar
            }
        }
        return String(String.UnicodeScalarView(scalars))
    }

    /// How many terminal cells the text takes.
    var displayWidth: Int { reduce(0) { $0 + $1.displayWidth } }

    func padded(toWidth width: Int, onLeft: Bool = false) -> String {
        let padding = String(repeating: " ", count: Swift.max(width - displayWidth, 0))
        return onLeft ? padding + self : self + padding
    }

    func truncated(toWidth width: Int) -> String {
        guard displayWidth > width else { return self }
        var room = width - 1
        return prefix { character in
            room -= character.displayWidth
            return room >= 0
        } + "…"
    }
}

extension Character {
    fileprivate var displayWidth: Int {
        if isASCII { return 1 }
        // A sequence of emoji, such as a flag or a family, is drawn as one wide picture.
        if unicodeScalars.count > 1, unicodeScalars.first?.properties.isEmoji == true { return 2 }
        return unicodeScalars.reduce(0) { $0 + abs(Int(satchel_wcwidth(Int32($1.value)))) }
    }
}
