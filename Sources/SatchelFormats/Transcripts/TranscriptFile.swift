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

    private struct Document: Decodable {
        struct Segment: Decodable {
            let startTime: TextOrNumber?
            let speaker: Lenient<String>?
            let body: String
        }
        let segments: [Lenient<Segment>]
    }

    private static let passageLength = 240

    package static func read(_ bytes: [UInt8]) throws(FeedError) -> [Cue] {
        if let format = FileFormat(recognizing: bytes) {
            throw .malformed(Message("it is {format}, not a transcript", ["format": format.name]))
        }
        let utf8 = TextDecoding.utf8(from: bytes)
        if utf8.first(where: { !$0.isASCIISpace }) == UInt8(ascii: "{") { return joined(try segments(in: utf8)) }
        return joined(Subtitles.cues(in: String(decoding: utf8, as: UTF8.self))).nonEmpty
            ?? HTMLTranscript.cues(in: utf8)
    }

    private static func segments(in json: [UInt8]) throws(FeedError) -> [Cue] {
        guard let document = try? JSONDecoder().decode(Document.self, from: Data(json)) else {
            throw .malformed(Message("it is not a JSON transcript"))
        }
        return document.segments.compactMap(\.value).map {
            Cue(
                startSeconds: $0.startTime?.text.flatMap(FeedValues.seconds), speaker: $0.speaker?.value,
                text: $0.body.trimmed)
        }
    }

    /// Subtitles come a few words at a time; a transcript reads better by the sentence.
    static func joined(_ cues: [Cue]) -> [Cue] {
        var passages: [Cue] = []
        for cue in cues where !cue.text.isEmpty {
            if let last = passages.last, cue.speaker ?? last.speaker == last.speaker,
                last.text.utf8.count < passageLength,
                !".?!。？！".contains(last.text.last ?? ".")
            {
                passages[passages.count - 1].text += " " + cue.text
            } else {
                passages.append(cue)
            }
        }
        return passages
    }
}
