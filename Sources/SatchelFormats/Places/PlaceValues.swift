import Foundation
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
        var rest = Hemisphere.abbreviating(text.prefix(60).uppercased())[...]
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

    /// `28.46, -16.25`, `28,46; -16,25`, `28°27'N 16°15'W` or `POINT (-16.25 28.46)`.
    static func pair(in text: String) throws(InvalidField) -> (latitude: String, longitude: String) {
        if isBlank(text) { return (text, text) }
        let isPoint = text.uppercased().hasPrefix("POINT")
        let inner = (isPoint ? text.dropFirst(5) : text[...]).prefix(100).filter { !"()[]".contains($0) }
        if let halves = halvesBySides(inner.trimmed.uppercased()) { return halves }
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

    /// Nil unless the text is a whole position, in any form that `pair(in:)` takes.
    static func position(_ text: String) -> Position? {
        guard let pair = try? pair(in: text) else { return nil }
        return try? Position.known(
            latitude: degrees(pair.latitude, of: "latitude", sides: "NS"),
            longitude: degrees(pair.longitude, of: "longitude", sides: "EW"))
    }

    /// A note as its words, if a program wrote it as HTML. Any other text stays as it is, `a < b` too.
    static func plainText(_ note: String) -> String {
        guard isHTML(note) else { return note }
        return HTMLText.plainText(ofDocument: note)
    }

    /// Where the first link in a note of HTML leads.
    static func firstLink(in note: String) -> WebAddress? {
        var scanner = MarkupScanner(Array(note.utf8)[...])
        while let token = scanner.next() {
            if case .start(let tag) = token, tag.name.lowercased() == "a", let link = tag["href"] {
                return WebAddress(link)
            }
        }
        return nil
    }

    private static func isHTML(_ text: String) -> Bool {
        guard text.utf8.contains(UInt8(ascii: "<")) else { return false }
        var scanner = MarkupScanner(Array(text.utf8)[...], attributeLimit: 0)
        while let token = scanner.next() {
            switch token {
            case .start(let tag) where ["br", "img", "hr", "p"].contains(tag.name.lowercased()): return true
            case .end: return true
            default: continue
            }
        }
        return false
    }

    /// `43°30'N 8°15'W` or `N 43° 30.000 W 008° 15.000`, in either order.
    private static func halvesBySides(_ text: String) -> (latitude: String, longitude: String)? {
        let letters = text.indices.filter { text[$0].isLetter && text[$0] != "º" }
        guard letters.count == 2, letters.allSatisfy({ "NSEW".contains(text[$0]) }) else { return nil }
        let middle = letters[0] == text.startIndex ? letters[1] : text.index(after: letters[0])
        let halves = [text[..<middle], text[middle...]].map { $0.trimmingCharacters(in: [",", ";", "/", " "]) }
        return "NS".contains(text[letters[0]]) ? (halves[0], halves[1]) : (halves[1], halves[0])
    }
}
