import SatchelBase
import SatchelModel

/// Numbers and positions as people and their spreadsheets write them.
enum PlaceValues {
    private static let blanks: Set = ["-", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "unknown"]

    /// Whether it is one of the things that people write for "no value".
    static func isBlank(_ text: String) -> Bool { text.utf8.count < 8 && blanks.contains(text.lowercased()) }

    /// With a decimal point or comma. Nothing about a place reaches a thousand, so neither can be grouping digits.
    static func number(_ text: String) -> Double? {
        guard text.utf8.count <= 40 else { return nil }
        let plain = text.trimmed.unicodeScalars.map { $0 == "," ? "." : $0 == "−" || $0 == "–" ? "-" : $0 }
        guard plain.allSatisfy({ "0123456789.+-eE".unicodeScalars.contains($0) }) else { return nil }
        return Double(String(String.UnicodeScalarView(plain)))
    }

    /// `-16.25`, `16,25° W` or `16°15'00"W`.
    ///
    /// - Parameter sides: The letters of the positive side and the negative one.
    static func degrees(_ text: String?, of field: String, sides: String) throws(InvalidField) -> Double? {
        guard let text, !isBlank(text) else { return nil }
        if let number = number(text) { return number }
        let fault = InvalidField(
            Message("{field} is not a number of degrees: {value}", ["field": field, "value": text.prefix(40)]))
        var rest = text.prefix(60).uppercased()[...]
        let side = sides.first { rest.first == $0 || rest.last == $0 }
        if side != nil { rest = rest.first == side ? rest.dropFirst() : rest.dropLast() }
        let words = rest.split { "°º'\"′″’” ".contains($0) }.map(String.init)
        let parts = words.compactMap(number)
        let isNegative = words.first?.contains { "-−–".contains($0) } == true
        guard parts.count == words.count, (1...3).contains(parts.count), !(isNegative && side == sides.first),
            parts.dropFirst().allSatisfy((0..<60).contains), parts.count == 1 || side != nil || text.contains("°")
        else { throw fault }
        let size = zip(parts, [1.0, 60, 3600]).map { abs($0) / $1 }.reduce(0, +)
        return isNegative || side == sides.last ? -size : size
    }

    /// `28.46, -16.25`, `28,46; -16,25` or `POINT (-16.25 28.46)`.
    static func pair(in text: String) throws(InvalidField) -> (latitude: String, longitude: String) {
        if isBlank(text) { return (text, text) }
        let isPoint = text.uppercased().hasPrefix("POINT")
        let inner = (isPoint ? text.dropFirst(5) : text[...]).prefix(100).filter { !"()[]".contains($0) }
        let halves = [";", ", ", ",", " "].map { inner.split(separator: $0) }.first { $0.count == 2 }
        guard let halves else {
            throw InvalidField(Message("the position is not one point: {value}", ["value": text.prefix(40)]))
        }
        return (halves[isPoint ? 1 : 0].trimmed, halves[isPoint ? 0 : 1].trimmed)
    }

    /// `7.5`, or `4/5`.
    static func rating(_ text: String) throws(InvalidField) -> Double? {
        if isBlank(text) { return nil }
        if let number = number(text) { return number }
        let parts = text.split(separator: "/", maxSplits: 1).compactMap { number(String($0)) }
        guard parts.count == 2, parts[1] > 0 else {
            throw InvalidField(
                Message("{field} is not a number: {value}", ["field": "rating", "value": text.prefix(40)]))
        }
        return parts[0] * 10 / parts[1]
    }

    /// Some links to Google Maps hold the place's position. What follows `@` in one is only the middle of the view.
    static func position(in link: WebAddress) -> Position? {
        guard link.host.contains("google.") else { return nil }
        let marked = link.path.split(separator: "!").map(String.init)
        let parts = ["3d", "4d"].compactMap { mark in marked.first { $0.hasPrefix(mark) }?.dropFirst(2) }
        let candidates: [String?] = [parts.joined(separator: ","), link["q"], link["query"], link["ll"]]
        return (candidates.compactMap { $0 } + link.path.split(separator: "/").map { String($0).percentDecoded })
            .firstValue { try? Position($0) }
    }
}
