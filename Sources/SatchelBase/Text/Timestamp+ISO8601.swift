import Foundation

extension Timestamp {
    // The forms of each part, with 0 for any digit.
    private static let dateForms = ["0000-00-00", "00000000"]
    private static let timeForms = ["00:00:00", "00:00", "000000"]
    private static let zoneForms = ["", "z", "+00:00", "+0000", "+00"]

    /// For what programs send, where a guess at a loose date would be a wrong time stored for good.
    ///
    /// It takes a date with an optional time, fraction and zone. With no zone it is in UTC.
    package static func parseISO8601(_ text: String) -> Date? {
        let text = text.trimmed
        var form = text.utf8.map { $0.isASCIIDigit ? UInt8(ascii: "0") : $0.asciiLowercased }[...]
        func take(oneOf forms: [String]) -> Bool {
            guard let found = forms.first(where: { form.starts(with: $0.utf8) }) else { return false }
            form = form.dropFirst(found.utf8.count)
            return true
        }
        guard take(oneOf: dateForms) else { return nil }
        guard take(oneOf: ["t", " "]) else { return form.isEmpty ? parse(text) : nil }
        guard take(oneOf: timeForms) else { return nil }
        if take(oneOf: [".0", ",0"]) { form = form.drop { $0 == "0" } }
        let zone = String(decoding: form, as: UTF8.self).replacing("-", with: "+")
        return zoneForms.contains(zone) ? parse(text) : nil
    }
}
