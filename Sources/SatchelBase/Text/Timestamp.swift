import Foundation

/// Reads the dates that feeds and services really send: ISO 8601, and RFC 822 in all its loose spellings.
///
/// Written by hand because `DateFormatter` takes one exact format and is fifty times slower.
package enum Timestamp {
    /// Nil for text that makes no sense as a date. A time with no zone, or an unknown one, is taken as UTC.
    package static func parse(_ text: String) -> Date? {
        parse(text, language: nil)
    }

    /// Drops the fraction of a second.
    package static func parseWholeSeconds(_ text: String) -> Date? {
        parse(text)?.wholeSeconds
    }

    /// - Parameter language: The tag of the language that a month's name is most likely in.
    package static func parse(_ text: String, language: String?) -> Date? {
        guard text.utf8.count <= 100 else { return nil }
        let isASCII = text.utf8.allSatisfy { $0 < 0x80 }
        let bytes = isASCII ? text.utf8.map(\.asciiLowercased) : Array(simplified(text).utf8)
        var reader = Reader(bytes: bytes, language: language)
        return reader.read()
    }

    /// In lower case, with plain spaces and dashes.
    private static func simplified(_ text: String) -> String {
        let plain = text.unicodeScalars.map {
            $0.isASCII ? $0 : $0.properties.isWhitespace ? " " : $0.properties.isDash ? "-" : $0
        }
        return String(String.UnicodeScalarView(plain)).lowercased()
    }

    /// What may stand between a day and a month or a year without being a month, as in `5th of March`.
    private static let fillers: Set = ["st", "nd", "rd", "th", "er", "º", "°", "o", "of", "at", "de", "del", "di", "d"]

    /// Minutes east of UTC.
    private static let zones: [String: Int] = [
        "est": -300, "edt": -240, "cst": -360, "cdt": -300, "mst": -420, "mdt": -360, "pst": -480, "pdt": -420,
        "et": -300, "ct": -360, "mt": -420, "pt": -480, "akst": -540, "akdt": -480, "hst": -600,
        "ast": -240, "adt": -180, "nst": -210, "ndt": -150, "brt": -180, "art": -180,
        "west": 60, "bst": 60, "cet": 60, "met": 60, "mez": 60, "cest": 120, "mest": 120, "mesz": 120,
        "eet": 120, "eest": 180, "sast": 120, "msk": 180, "ist": 330, "ict": 420, "wib": 420,
        "sgt": 480, "hkt": 480, "awst": 480, "jst": 540, "kst": 540, "acst": 570, "acdt": 630,
        "aest": 600, "aedt": 660, "nzst": 720, "nzdt": 780,
    ]

    /// Sorts the words and numbers into fields by their shape, whatever their order.
    private struct Reader {
        let bytes: [UInt8]
        let language: String?
        var index = 0
        var dateNumbers: [(value: Int, digits: Int)] = []
        /// The last word before the first number of the date, and the first word after it.
        var leadingWord: String?
        var innerWord: String?
        /// As in `11月`.
        var numberedMonth: Int?
        var time: (hour: Int, minute: Int, second: Int)?
        var fraction = 0.0
        var namedZone: Int?
        var offset: Int?

        private var current: UInt8 { index < bytes.count ? bytes[index] : 0 }
        private var isDigitNext: Bool { index + 1 < bytes.count && bytes[index + 1].isASCIIDigit }

        /// An unknown word after the day is the month all the same: the one before may be a weekday, as `mar` often is.
        private var namedMonth: Int? {
            numberedMonth ?? (innerWord ?? leadingWord).flatMap { MonthNames.month(named: $0, in: language) }
        }

        private var startsOffset: Bool {
            let following = bytes[(index + 1)...].prefix(dateNumbers.count > 1 ? 2 : 1)
            return (time != nil || dateNumbers.count == 3) && following.first { $0 != " " }?.isASCIIDigit == true
        }

        mutating func read() -> Date? {
            while index < bytes.count, current != "(" {
                if current.isASCIIDigit {
                    guard readNumberOrTime() else { return nil }
                } else if current.isASCIILetter || current >= 0x80 {
                    readWord()
                } else if offset == nil, current == "+" || current == "-" && time != nil, startsOffset {
                    guard readOffset() else { return nil }
                } else {
                    index += 1
                }
            }
            return date
        }

        private mutating func number() -> (value: Int, digits: Int) {
            var (value, digits) = (0, 0)
            while current.isASCIIDigit {
                if digits < 9 { (value, digits) = (value * 10 + Int(current - 0x30), digits + 1) }
                index += 1
            }
            return (value, digits)
        }

        private mutating func number(after separator: Unicode.Scalar) -> (value: Int, digits: Int)? {
            guard current == separator, isDigitNext else { return nil }
            index += 1
            return number()
        }

        private mutating func readNumberOrTime() -> Bool {
            let first = number()
            if time == nil, let minute = number(after: ":") {
                time = (first.value, minute.value, number(after: ":")?.value ?? 0)
                if let part = number(after: ".") ?? number(after: ",") {
                    fraction = Double(part.value) / pow(10, Double(part.digits))
                }
            } else if first.digits == 8, dateNumbers.isEmpty {
                dateNumbers = [(first.value / 10_000, 4), (first.value / 100 % 100, 2), (first.value % 100, 2)]
            } else if first.digits == 6, dateNumbers.count == 3, time == nil {
                time = (first.value / 10_000, first.value / 100 % 100, first.value % 100)
            } else if time != nil, dateNumbers.count == 3 || dateNumbers.count == 2 && namedMonth != nil {
                // An offset that lost its plus sign.
                return setOffset(first, sign: 1)
            } else {
                dateNumbers.append(first)
            }
            return true
        }

        private mutating func readOffset() -> Bool {
            let sign = current == "-" ? -1 : 1
            while !current.isASCIIDigit { index += 1 }
            return setOffset(number(), sign: sign)
        }

        private mutating func setOffset(_ lead: (value: Int, digits: Int), sign: Int) -> Bool {
            let (hours, minutes) =
                lead.digits > 2 ? (lead.value / 100, lead.value % 100) : (lead.value, number(after: ":")?.value ?? 0)
            offset = sign * (hours * 60 + minutes)
            return hours < 24 && minutes < 60
        }

        private mutating func readWord() {
            let start = index
            while current.isASCIILetter || current >= 0x80 { index += 1 }
            let word = String(decoding: bytes[start..<index], as: UTF8.self)
            let isDotted = bytes[index...].starts(with: ".m".utf8) || bytes[index...].starts(with: ". m".utf8)
            if let clock = time, ["am", "pm"].contains(isDotted ? word + "m" : word) {
                if clock.hour <= 12 { time?.hour = clock.hour % 12 + (word.hasPrefix("p") ? 12 : 0) }
            } else if time != nil, let zone = zones[word] {
                namedZone = zone
            } else if dateNumbers.count == 2, ["月", "월"].contains(word), dateNumbers[0].digits <= 2 {
                numberedMonth = dateNumbers.removeLast().value
            } else if dateNumbers.isEmpty {
                leadingWord = word
            } else if dateNumbers.count == 1, innerWord == nil, !fillers.contains(word), !isZone(word) {
                innerWord = word
            }
        }

        /// As in `Tue Mar 5 10:00:00 UTC 2024`.
        private func isZone(_ word: String) -> Bool {
            time != nil && MonthNames.month(named: word, in: language) == nil
        }

        private var calendarDay: (year: Int, month: Int, day: Int)? {
            if dateNumbers.count == 3 {
                let (first, second, third) = (dateNumbers[0], dateNumbers[1].value, dateNumbers[2])
                if first.digits == 4 { return (first.value, second, third.value) }
                // 01/02/2024 could be either month, so it is left out rather than guessed.
                guard third.digits == 4, first.value > 12 || second > 12 || first.value == second else { return nil }
                return (third.value, min(first.value, second), max(first.value, second))
            }
            guard dateNumbers.count == 2, let namedMonth else { return nil }
            let yearIndex = dateNumbers[0].digits == 4 ? 0 : 1
            let (year, day) = (dateNumbers[yearIndex], dateNumbers[1 - yearIndex].value)
            let century = year.digits == 2 ? (year.value < 69 ? 2000 : 1900) : 0
            return (century + year.value, namedMonth, day)
        }

        private var date: Date? {
            guard let (year, month, day) = calendarDay, (1600...9998).contains(year), (1...12).contains(month),
                day >= 1, days(year, month, day) < days(year + month / 12, month % 12 + 1, 1)
            else { return nil }
            let (hour, minute, second) = time ?? (0, 0, 0)
            guard hour < 24 && minute < 60 && second <= 60 || (hour, minute, second) == (24, 0, 0) else { return nil }
            let minutes = days(year, month, day) * 1440 + hour * 60 + minute - (offset ?? namedZone ?? 0)
            return Date(timeIntervalSince1970: Double(minutes * 60 + second) + fraction)
        }

        /// Days since 1970, with years counted from March so that a leap day comes last.
        private func days(_ year: Int, _ month: Int, _ day: Int) -> Int {
            let (years, months) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
            return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 719_469
        }
    }
}

extension Date {
    /// From milliseconds since 1970. Nil for 0, which apps write for "never", and for what no calendar reaches.
    package init?(plausibleMilliseconds milliseconds: Double) {
        guard milliseconds > 0, milliseconds < 250e12 else { return nil }
        self.init(timeIntervalSince1970: milliseconds / 1000)
    }

    /// Without the fraction of a second.
    package var wholeSeconds: Date { Date(timeIntervalSince1970: timeIntervalSince1970.rounded(.down)) }
}
