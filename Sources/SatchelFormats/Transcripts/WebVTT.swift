import Foundation
import SatchelModel

/// Writes a transcript as WebVTT.
package enum WebVTT {
    package static let mediaType = "text/vtt; charset=utf-8"
    /// Slow speech. A cue has only a start, so it ends after this long for each character, or when the next begins.
    private static let secondsPerCharacter = 0.1

    /// A transcript that has no times is given made-up ones, and says so.
    package static func text(of cues: [TranscriptFile.Cue], from origin: TranscriptOrigin?) -> String {
        var blocks = ["WEBVTT"]
        if origin == .machine { blocks.append("NOTE Made by a machine, so it has mistakes.") }
        if cues.contains(where: { $0.startSeconds == nil }) { blocks.append("NOTE Some times are estimates.") }
        var end = 0.0
        for (index, cue) in cues.enumerated() {
            let start = cue.startSeconds ?? end
            let next = cues.dropFirst(index + 1).first?.startSeconds.flatMap { $0 > start ? $0 : nil }
            end = min(start + max(Double(cue.text.count) * secondsPerCharacter, 1), next ?? .infinity)
            let voice = cue.speaker.map { "<v \(escaped($0))>" } ?? ""
            blocks.append("\(clock(start)) --> \(clock(end))\n\(voice)\(escaped(cue.text))")
        }
        return blocks.joined(separator: "\n\n") + "\n"
    }

    private static func escaped(_ text: String) -> String {
        text.split(whereSeparator: \.isNewline).joined(separator: " ")
            .replacingOccurrences(of: "&", with: "&amp;").replacingOccurrences(of: "<", with: "&lt;")
            .replacingOccurrences(of: ">", with: "&gt;")
    }

    private static func clock(_ seconds: Double) -> String {
        let total = Int((seconds * 1000).rounded())
        return String(
            format: "%02ld:%02ld:%02ld.%03ld", total / 3_600_000, total / 60_000 % 60, total / 1000 % 60, total % 1000)
    }
}
