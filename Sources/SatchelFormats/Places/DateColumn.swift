import Foundation
import SatchelBase
import SatchelModel

/// Reads a file's dates. Whether `01/02/2024` begins with its day is settled by the other dates, or not at all.
struct DateColumn {
    private struct Numeric {
        let first, second, year: Int
        let isDotted: Bool
        /// As in `24-01-31`, whose year may be at either end.
        let isYearUnclear: Bool
        let rest: Substring

        /// Nil unless the text begins with a day and a month, in either order, and a year.
        init?(_ text: String) {
            let start = text.prefix { "0123456789./-".contains($0) }
            let parts = start.split { "./-".contains($0) }
            let numbers = parts.compactMap { Int($0) }
            guard parts.count == 3, numbers.count == 3, parts[0].count <= 2, [2, 4].contains(parts[2].count) else {
                return nil
            }
            (first, second) = (numbers[0], numbers[1])
            isYearUnclear = parts[2].count == 2 && start.contains("-")
            year = numbers[2] + (parts[2].count == 4 ? 0 : numbers[2] < 69 ? 2000 : 1900)
            (isDotted, rest) = (start.contains("."), text[start.endIndex...])
        }
    }

    private let hasDayFirst: Bool
    private let hasMonthFirst: Bool

    init(_ texts: [String]) {
        let dates = texts.compactMap(Numeric.init)
        hasDayFirst = dates.contains { (13...31).contains($0.first) && $0.second <= 12 }
        hasMonthFirst = dates.contains { (13...31).contains($0.second) && $0.first <= 12 }
    }

    /// Whether it has the shape of a date, though its day and month may yet be in doubt.
    static func isDate(_ text: String) -> Bool {
        Numeric(text) != nil || (try? DateColumn([]).date(text, time: nil)) != nil
    }

    /// A time with no zone is taken as UTC.
    ///
    /// - Parameter time: From a column of its own. With no `day` it may hold the whole date.
    func date(_ day: String?, time: String?) throws(InvalidField) -> Date? {
        guard let text = try day.map({ day throws(InvalidField) in try Self.joining(day, time) }) ?? time,
            !PlaceValues.isBlank(text)
        else { return nil }
        if day == nil, text.prefix(3).contains(":") { return nil }
        // Seconds or milliseconds since 1970. One that begins with 2 would be a year and a month run together.
        if [10, 13].contains(text.utf8.count), text.hasPrefix("1"), let number = UInt64(text) {
            return Date(timeIntervalSince1970: Double(text.utf8.count == 10 ? number : number / 1000))
        }
        guard let date = Timestamp.parseWholeSeconds(try ordered(text)) else {
            throw InvalidField(
                Message("the date {value} cannot be read; write it as 2026-01-31", ["value": text.prefix(40)]))
        }
        return date
    }

    /// A spreadsheet gives a bare date the time 00:00:00.
    private static func joining(_ day: String, _ time: String?) throws(InvalidField) -> String {
        guard let time, !PlaceValues.isBlank(time), !PlaceValues.isBlank(day) else { return day }
        let bare = day.hasSuffix("00:00:00") ? day.dropLast(9) : day[...]
        guard !bare.contains(":") else { return day }
        // `14h30`, or a GPS logger's `143000`.
        if let clock = time.wholeMatch(of: /(\d\d?)h(\d\d)/) { return "\(bare) \(clock.1):\(clock.2)" }
        if let clock = time.wholeMatch(of: /(\d\d)(\d\d)(\d\d)/) { return "\(bare) \(clock.1):\(clock.2):\(clock.3)" }
        guard time.contains(":") else {
            throw InvalidField(
                Message("the time {value} cannot be read; write it as 15:04", ["value": time.prefix(40)]))
        }
        return bare + " " + time
    }

    private func ordered(_ text: String) throws(InvalidField) -> String {
        guard let date = Numeric(text) else { return text }
        guard !date.isYearUnclear else {
            throw InvalidField(
                Message("the date {value} is ambiguous; write it as 2026-01-31", ["value": text.prefix(40)]))
        }
        let spelled = { (month: Int, day: Int) in String(format: "%04ld-%02ld-%02ld", date.year, month, day) }
        let (dayFirst, monthFirst) = (spelled(date.second, date.first), spelled(date.first, date.second))
        // Wherever dates are written with dots, the day comes first.
        if date.first > 12 || date.first == date.second || date.isDotted && date.second <= 12 {
            return dayFirst + date.rest
        }
        if date.second > 12 || hasMonthFirst && !hasDayFirst { return monthFirst + date.rest }
        if !hasMonthFirst, hasDayFirst { return dayFirst + date.rest }
        throw InvalidField(
            Message(
                "the date {value} is ambiguous; write it as {dayFirst} or {monthFirst}",
                ["value": text.prefix(40), "dayFirst": dayFirst, "monthFirst": monthFirst]))
    }
}
