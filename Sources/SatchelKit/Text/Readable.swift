import Foundation

/// Quantities as people read them.
package enum Readable {
    /// `812 B`, `4.2 MB`, `135 MB`.
    package static func bytes(_ count: Int) -> String {
        var value = Double(count)
        var units = ["B", "kB", "MB", "GB", "TB"][...]
        while value >= 999.5, units.count > 1 {
            value /= 1000
            units.removeFirst()
        }
        return String(format: value < 9.95 && count >= 1000 ? "%.1f " : "%.0f ", value) + (units.first ?? "")
    }

    /// `0:07`, `12:30`, `1:02:03`.
    package static func clock(_ seconds: Int) -> String {
        seconds >= 3600
            ? String(format: "%ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60, seconds % 60)
            : String(format: "%ld:%02ld", seconds / 60, seconds % 60)
    }

    /// `40 seconds`, `1 minute`, `3 hours`.
    package static func span(_ duration: Duration) -> String {
        let seconds = Int(clamping: duration.components.seconds)
        if seconds < 60 { return count(max(seconds, 1), "second") }
        return seconds < 5400 ? count((seconds + 30) / 60, "minute") : count((seconds / 1800 + 1) / 2, "hour")
    }

    /// `1 episode`, `2 episodes`.
    package static func count(_ number: Int, _ noun: String) -> String {
        "\(number) \(noun)\(number == 1 ? "" : "s")"
    }

    /// `2026-01-31`, in UTC.
    package static func day(_ date: Date) -> String {
        date.formatted(.iso8601.year().month().day())
    }
}
