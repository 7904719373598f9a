import Foundation

extension Timestamp {
    private static let monthNames = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]
    /// From 1 January 1970.
    private static let weekdayNames = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"]

    /// `Thu, 02 Mar 2000 10:00:00 GMT`.
    package static func rfc2822(_ date: Date) -> String? {
        guard let days = Int(exactly: (date.timeIntervalSince1970 / 86_400).rounded(.down)) else { return nil }
        return inEnglish(date).map {
            "\(weekdayNames[(days % 7 + 7) % 7]), \($0.day) \($0.month) \($0.year) \($0.time) GMT"
        }
    }

    /// In UTC.
    package static func inEnglish(_ date: Date) -> (day: Substring, month: String, year: Substring, time: Substring)? {
        let parts = date.formatted(.iso8601).split { $0 == "-" || $0 == "T" || $0 == "Z" }
        guard parts.count == 4, let month = Int(parts[1]), monthNames.indices.contains(month - 1) else { return nil }
        return (parts[2], monthNames[month - 1], parts[0], parts[3])
    }
}
