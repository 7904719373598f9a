import Foundation
import SatchelBase

/// Numbers with their units, in the current language. `Web/text/format.js` writes lengths and sizes in the same way.
enum Quantity {
    /// `40 sec`, `25 min`, `1 hr 5 min`.
    static func length(seconds: Double) -> String {
        if seconds < 60 { return t("{seconds} sec", ["seconds": Int(seconds)]) }
        let allMinutes = Int(exactly: (seconds / 60).rounded()) ?? 0
        let hours = allMinutes / 60
        let minutes = allMinutes % 60
        if hours == 0 { return t("{minutes} min", ["minutes": minutes]) }
        if minutes == 0 { return t("{hours} hr", ["hours": hours]) }
        return t("{hours} hr {minutes} min", ["hours": hours, "minutes": minutes])
    }

    /// `812 B`, `4.2 MB`, `135 MB`.
    static func bytes(_ count: Int) -> String {
        let size = Double(count)
        switch size {
        case ..<999.5: return t("{size} B", ["size": count])
        case ..<999.5e3: return t("{size} kB", ["size": rounded(size / 1e3)])
        case ..<999.5e6: return t("{size} MB", ["size": rounded(size / 1e6)])
        case ..<999.5e9: return t("{size} GB", ["size": rounded(size / 1e9)])
        default: return t("{size} TB", ["size": rounded(size / 1e12)])
        }
    }

    /// `40 m`, `1.2 km`, `830 km`.
    static func distance(metres: Double) -> String {
        if metres < 995 { return t("{distance} m", ["distance": decimal((metres / 10).rounded() * 10)]) }
        return t("{distance} km", ["distance": rounded(metres / 1000)])
    }

    /// `950 views`, `12K views`, `3.4M views`.
    static func views(_ count: Int) -> String {
        if count < 1000 { return t("{count} view", plural: "{count} views", count: count) }
        if count < 999_500 { return t("{thousands}K views", ["thousands": rounded(Double(count) / 1e3)]) }
        return t("{millions}M views", ["millions": rounded(Double(count) / 1e6)])
    }

    /// `500 m`, `2 km`: for a distance that was chosen rather than measured.
    static func roundDistance(metres: Int) -> String {
        if metres < 1000 { return t("{distance} m", ["distance": metres]) }
        return t("{distance} km", ["distance": decimal(Double(metres) / 1000)])
    }

    /// `8`, `7.5`.
    static func decimal(_ number: Double) -> String { localizingPoint(in: Readable.decimal(number)) }

    /// Gives a number that is written with a point the language's own decimal separator.
    static func localizingPoint(in number: String) -> String {
        let parts = number.split(separator: ".")
        guard parts.count == 2 else { return number }
        return t("{whole}.{fraction}", ["whole": parts[0], "fraction": parts[1]], context: "decimal number")
    }

    /// With one decimal below 10, and none from there on.
    private static func rounded(_ number: Double) -> String {
        localizingPoint(in: String(format: number < 9.95 ? "%.1f" : "%.0f", number))
    }
}
