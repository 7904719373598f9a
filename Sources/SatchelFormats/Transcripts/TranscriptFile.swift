import Foundation
import SatchelBase

/// A transcript in WebVTT, SubRip, Podcasting 2.0 JSON, HTML or plain text.
package enum TranscriptFile {
    package struct Cue: Equatable, Codable, Sendable {
        /// Nil in a transcript that has no times.
        package var startSeconds: Double?
        package var speaker: String?
        package var text: String

        package func shifted(by seconds: Double) -> Cue {
            Cue(startSeconds: startSeconds.map { $0 + seconds }, speaker: speaker, text: text)
        }
    }

    private static let passageLength = 240

    package static func read(_ bytes: [UInt8]) throws(FeedError) -> [Cue] {
        if let format = FileFormat(recognizing: bytes) {
            throw .malformed(Message("it is {format}, not a transcript", ["format": format.name]))
        }
        let utf8 = TextDecoding.utf8(from: bytes)
        let opening = utf8.drop(while: \.isASCIISpace)
        let marks = opening.lazy.filter { !$0.isASCIISpace }
        if marks.starts(with: "{".utf8) || marks.starts(with: "[{".utf8) { return joined(try segments(in: utf8)) }
        let cues = Subtitles.cues(in: String(decoding: utf8, as: UTF8.self))
        guard cues.isEmpty, !opening.starts(with: "WEBVTT".utf8) else { return joined(cues) }
        return HTMLTranscript.cues(in: utf8)
    }

    /// Podcasting 2.0's names come first, and then those that Whisper writes.
    private static func segments(in json: [UInt8]) throws(FeedError) -> [Cue] {
        let decoder = JSONDecoder()
        let listed: [Lenient<JSONFields>]? =
            (try? decoder.decode(JSONFields.self, from: Data(json)))?.optional("segments")
            ?? (try? decoder.decode([Lenient<JSONFields>].self, from: Data(json)))
        let cues = listed?.compactMap(\.value).compactMap { fields -> Cue? in
            guard let text: String = fields.optional("body") ?? fields.optional("text") else { return nil }
            let start: TextOrNumber? = fields.optional("startTime") ?? fields.optional("start")
            return Cue(
                startSeconds: start?.text.flatMap(FeedValues.seconds), speaker: fields.optional("speaker"),
                text: text.trimmed)
        }
        guard let cues, !cues.isEmpty || listed?.isEmpty == true else {
            throw .malformed(Message("it is not a JSON transcript"))
        }
        return cues
    }

    /// Subtitles come a few words at a time; a transcript reads better by the sentence.
    static func joined(_ cues: [Cue]) -> [Cue] {
        var spoken = cues.filter { !$0.text.isEmpty }
        if spoken.allSatisfy({ $0.startSeconds != nil }) { spoken.sort { $0.startSeconds ?? 0 < $1.startSeconds ?? 0 } }
        var passages: [Cue] = []
        for (index, cue) in spoken.enumerated() {
            guard let last = passages.last, cue.speaker ?? last.speaker == last.speaker,
                last.text.utf8.count < passageLength, cue.continues(spoken[index - 1])
            else {
                passages.append(cue)
                continue
            }
            let isUnspaced = last.text.last?.isUnspaced == true && cue.text.first?.isUnspaced == true
            passages[passages.count - 1].text += (isUnspaced ? "" : " ") + cue.text
        }
        return passages
    }
}

extension TranscriptFile.Cue {
    /// Whether it goes on with the sentence of the cue before. A hit plays from the start of that sentence, so one that
    /// comes much later than those words could last is a new one.
    fileprivate func continues(_ previous: Self) -> Bool {
        let ending = previous.text.last { !"\"'”’»」』)".contains($0) } ?? "."
        let opening = text.prefix(30)
        let startsWithName =
            opening.utf8.contains(UInt8(ascii: ":"))
            && opening.prefixMatch(of: #/\p{Lu}\p{L}+( \p{Lu}\p{L}+)?: /#) != nil
        guard !".?!。？！]".contains(ending), !startsWithName else { return false }
        guard let start = startSeconds, let previousStart = previous.startSeconds else { return true }
        return start - previousStart <= 10 + Double(previous.text.count) / 10
    }
}

extension Character {
    /// Chinese and Japanese put no space between words.
    fileprivate var isUnspaced: Bool {
        unicodeScalars.contains { $0.properties.isIdeographic || (0x3001...0x30FF).contains($0.value) }
    }
}
