import SatchelFormats
import TestSupport
import Testing

@testable import SatchelLibrary

struct AlignerTests {
    /// A book, read at a wandering pace after an introduction that it does not have, and heard with mistakes.
    struct Narration: Sendable {
        var text = ""
        var sentences: [(offset: Int, heard: SpeechSegment)] = []
        var seconds = 0.0

        init(sentenceCount: Int, using random: inout SeededRandom) {
            let introduction = Int.random(in: 0...40, using: &random)
            var pace = 2.6
            for index in -introduction..<sentenceCount {
                let words = (0..<Int.random(in: 6...20, using: &random)).map { _ in
                    "w\(Int.random(in: 0..<900, using: &random))"
                }
                let heard = words.map { Int.random(in: 0..<100, using: &random) < 12 ? "hm" : $0 }.joined(
                    separator: " ")
                pace += (2.6 - pace) * 0.01 + Double.random(in: -0.03...0.03, using: &random)
                let end = seconds + Double(words.count) / pace
                sentences.append(
                    (index < 0 ? -1 : text.utf8.count, SpeechSegment(start: seconds, end: end, text: heard)))
                if index >= 0 { text += words.joined(separator: " ") + ". " }
                seconds = end + Double.random(in: 0.2...0.8, using: &random)
            }
        }

        func aligner(closingInOn target: Aligner.Target) async throws -> (Aligner, clips: Int) {
            var aligner = Aligner(
                alignment: Alignment(textLength: text.utf8.count, seconds: seconds), words: BookWords([text]))
            let clips = Recorder<Double>()
            try await aligner.closeIn(on: target) { start in
                clips.record(start)
                return sentences.map(\.heard).filter { $0.start >= start && $0.end <= start + Aligner.clipLength }
            }
            return (aligner, clips.values.count)
        }
    }

    @Test(arguments: 0..<12 as Range<UInt64>)
    func aFirstJumpLandsWithinASentenceBothWaysAndHearsAtMostTwoMinutes(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let narration = Narration(sentenceCount: 1500, using: &random)
        let sentence = try #require(narration.sentences.filter { $0.offset >= 0 }.randomElement(using: &random))

        let (listening, clips) = try await narration.aligner(closingInOn: .offset(sentence.offset))
        #expect(abs(listening.alignment.time(at: sentence.offset) - sentence.heard.start) < 5)
        #expect(clips <= 4)

        let (reading, _) = try await narration.aligner(closingInOn: .seconds(sentence.heard.start))
        #expect(abs(reading.alignment.offset(at: sentence.heard.start) - sentence.offset) < 70)
    }

    @Test func anotherBooksRecordingGivesNoPoint() async throws {
        var random = SeededRandom(seed: 1)
        var narration = Narration(sentenceCount: 500, using: &random)
        narration.text = Narration(sentenceCount: 500, using: &random).text
        let (aligner, clips) = try await narration.aligner(closingInOn: .offset(5000))
        #expect(aligner.alignment.heard.isEmpty && clips == 4)
    }

    @Test func noPointsMakeTimeRunBackwards() {
        var random = SeededRandom(seed: 2)
        var alignment = Alignment(textLength: 10_000, seconds: 900)
        for _ in 0..<100 {
            let points = (0..<3).map { _ in
                Alignment.Point(
                    offset: .random(in: 0...10_000, using: &random), seconds: .random(in: 0...900, using: &random))
            }
            alignment.chapters = [points[0]]
            alignment.add(heard: Array(points.dropFirst()))
            let times = stride(from: 0, through: 10_000, by: 500).map(alignment.time)
            #expect(times == times.sorted() && times.allSatisfy((0...900).contains))
        }
    }
}
