import Foundation
import SatchelBase

/// Some words that a speech engine has heard, and when.
package struct SpeechSegment: Equatable, Sendable {
    /// What Whisper's models learnt from the ends of subtitled videos, and write when there is music or nothing.
    private static let inventions: Set = [
        "you", "thanks for watching", "thank you for watching", "please subscribe",
        "subtitles by the amara org community", "untertitel der amara org community",
        "subtitulos realizados por la comunidad de amara org", "legendas pela comunidade amara org",
        "sous titres realises par la communaute d amara org",
    ]

    package var start: Double
    package var end: Double
    package var text: String

    package init(start: Double, end: Double, text: String) {
        self.start = start
        self.end = end
        self.text = text
    }

    /// From OpenAI's `verbose_json`, without those that the engine itself doubts are speech. Nil if it has no segments.
    package static func read(openAI answer: JSONFields) -> [SpeechSegment]? {
        let segments: [JSONFields]? = answer.optional("segments")
        // Some models give words but no times.
        guard segments?.isEmpty == false || answer.text("text") == nil else { return nil }
        return try? segments?.compactMap { fields in
            // These are the thresholds by which Whisper itself calls a window silent, or stuck in a loop.
            let isSilence = fields.optional("no_speech_prob") ?? 0.0 > 0.6 && fields.optional("avg_logprob") ?? 0.0 < -1
            guard !isSilence, fields.optional("compression_ratio") ?? 0.0 <= 2.4 else { return nil }
            return SpeechSegment(
                start: try fields.required("start"), end: try fields.required("end"), text: try fields.required("text"))
        }
    }

    /// From what `whisper-cli -oj` writes. Nil if it is not that.
    package static func read(whisper bytes: [UInt8]) -> [SpeechSegment]? {
        // It may cut a character in two between segments.
        let json = Data(String(decoding: bytes, as: UTF8.self).utf8)
        let segments: [JSONFields]? = (try? JSONDecoder().decode(JSONFields.self, from: json))?.optional(
            "transcription")
        return try? segments?.map { fields in
            let offsets: JSONFields = try fields.required("offsets")
            return SpeechSegment(
                start: try offsets.required("from") / 1000, end: try offsets.required("to") / 1000,
                text: try fields.required("text"))
        }
    }

    /// Without notes on sounds such as `[MUSIC]`, a model's stock phrases, and a line that repeats the one before.
    package static func spoken(in segments: [SpeechSegment]) -> [SpeechSegment] {
        var spoken: [SpeechSegment] = []
        for var segment in segments {
            // Within a sentence, parentheses and asterisks are part of what was said, so only those at its ends go.
            let bare = segment.text.replacing(/\[[^\]]*\]|[♪♫][^♪♫]*[♪♫]?/, with: " ")
                .replacing(/^(?:\s*(?:\([^)]*\)|\*[^*]+\*))+/, with: "")
                .replacing(/([.?!])(?:\s*(?:\([^)]*\)|\*[^*]+\*))+\s*$/) { $0.1 }
            segment.text = bare.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            let words = segment.text.folded.split { !$0.isLetter && !$0.isNumber }.joined(separator: " ")
            guard !words.isEmpty, !inventions.contains(words), segment.text != spoken.last?.text else { continue }
            spoken.append(segment)
        }
        return spoken
    }

    /// By the sentence.
    package static func cues(of segments: [SpeechSegment]) -> [TranscriptFile.Cue] {
        TranscriptFile.joined(
            segments.map { TranscriptFile.Cue(startSeconds: ($0.start * 100).rounded() / 100, text: $0.text) })
    }
}
