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

    /// `40 m`, `1.2 km`, `830 km`.
    package static func distance(metres: Double) -> String {
        metres < 995
            ? String(format: "%.0f m", (metres / 10).rounded() * 10)
            : String(format: metres < 9950 ? "%.1f km" : "%.0f km", metres / 1000)
    }

    /// `8`, `7.5`, `0.00001`: every digit, and never an exponent.
    package static func decimal(_ number: Double) -> String {
        let text = "\(number)"
        if text.contains("e-") { return String(format: "%.12f", number) }
        return text.hasSuffix(".0") ? String(text.dropLast(2)) : text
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
