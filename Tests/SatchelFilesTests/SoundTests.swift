import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelFiles

struct SoundTests {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    /// Returns what ffmpeg logged.
    @discardableResult
    func ffmpeg(_ arguments: String...) throws -> String {
        let outcome = try #require(FFmpeg.converter).run(["-nostdin", "-y"] + arguments, timeLimit: .seconds(60))
        try #require(outcome.succeeded, "\(outcome.complaints)")
        return String(decoding: outcome.log, as: UTF8.self)
    }

    /// Twelve seconds of a tone, which is silent from 2 to 4, from 6 to 6.2 and from 8 to 11.
    func recording(_ name: String, amplitude: Double = 0.3, rate: Int = 44_100) throws -> String {
        let isHeard = "not(between(t,2,4)+between(t,6,6.2)+between(t,8,11))"
        let tone = "aevalsrc='\(amplitude)*sin(440*2*PI*t)*\(isHeard)':d=12:s=\(rate)"
        let path = "\(folder.path)/\(name)"
        try ffmpeg("-f", "lavfi", "-i", tone, path)
        return path
    }

    func render(_ path: String, trims: Bool, boosts: Bool) async throws -> (cuts: [Cut], file: SoundFile) {
        let effects = SoundEffects(trimsSilence: trims, boostsVoice: boosts)
        let output = "\(folder.path)/rendition.m4a"
        let cuts = try await SoundRenderer(SoundFile(path: path), effects: effects).render(to: output)
        return (cuts, try SoundFile(path: output))
    }

    @Test(arguments: [("a.mp3", "-b:a", "64k"), ("varying.mp3", "-q:a", "5"), ("a.m4a", "-movflags", "faststart")])
    func aFileThatIsHalfCopiedIsNotWhole(name: String, option: String, value: String) throws {
        let path = "\(folder.path)/\(name)"
        try ffmpeg("-i", recording("source.wav"), option, value, path)
        #expect(try SoundFile(path: path).isWhole)
        let bytes = try contents(ofFile: path)
        #expect(try !SoundFile(path: folder.write(bytes.prefix(bytes.count / 2), to: name)).isWhole)
    }

    /// In LUFS.
    func loudness(of path: String) throws -> Double {
        let log = try ffmpeg("-i", path, "-af", "ebur128=framelog=verbose", "-f", "null", "-")
        return try #require(log.matches(of: /I: +(-?[\d.]+) LUFS/).last.flatMap { Double($0.1) })
    }

    @Test(arguments: [
        ("a.mp3", 0.3, 44_100), ("a.m4a", 0.3, 48_000), ("a.opus", 0.3, 48_000), ("a.flac", 0.3, 22_050),
        ("quiet.wav", 0.005, 8000),
    ])
    func longSilencesAreCutAndNothingElse(name: String, amplitude: Double, rate: Int) async throws {
        let original = try recording(name, amplitude: amplitude, rate: rate)
        let (cuts, rendition) = try await render(original, trims: true, boosts: false)

        let bounds = cuts.flatMap { [$0.startSeconds, $0.endSeconds] }
        try #require(bounds.count == 4)
        for (found, expected) in zip(bounds, [2.15, 3.85, 8.15, 10.85]) {
            #expect(abs(found - expected) < 0.06)
        }
        let removed = cuts.map { $0.endSeconds - $0.startSeconds }.reduce(0, +)
        #expect(abs(rendition.seconds + removed - 12) < 0.06)
    }

    @Test func evenVoicesBringRecordingsToOneLoudnessAndKeepTheirLength() async throws {
        var levels: [Double] = []
        for amplitude in [0.03, 0.6] {
            let (cuts, rendition) = try await render(
                recording("a.wav", amplitude: amplitude), trims: false, boosts: true)
            #expect(cuts.isEmpty)
            #expect(abs(rendition.seconds - 12) < 0.06)
            levels.append(try loudness(of: rendition.path))
        }
        // The originals are 26 dB apart.
        #expect(abs(levels[0] - levels[1]) < 1)
    }

    @Test(arguments: ["mp3", "m4a"]) func readsChaptersBesideCoverArt(format: String) throws {
        let marks = """
            ;FFMETADATA1
            [CHAPTER]
            TIMEBASE=1/1000
            START=0
            END=4500
            title=Niño & <b>
            [CHAPTER]
            TIMEBASE=1/1000
            START=4500
            END=12000
            title=灯

            """
        let cover = "\(folder.path)/cover.jpg"
        let path = "\(folder.path)/chapters.\(format)"
        try ffmpeg("-f", "lavfi", "-i", "color=red:s=16x16", "-frames:v", "1", cover)
        try ffmpeg(
            "-i", recording("a.wav"), "-i", cover, "-i", folder.write(marks.utf8, to: "marks.txt"),
            "-map", "0", "-map", "1", "-map_chapters", "2", "-c:v", "copy", "-disposition:v", "attached_pic", path)

        let file = try SoundFile(path: path)
        #expect(
            file.chapters == [Chapter(startSeconds: 0, title: "Niño & <b>"), Chapter(startSeconds: 4.5, title: "灯")])
        #expect(!file.hasVideo)
    }

    @Test func aVideoIsNotRendered() throws {
        let path = "\(folder.path)/video.mp4"
        try ffmpeg("-i", recording("a.wav"), "-f", "lavfi", "-i", "color=red:s=16x16:d=1", path)
        let video = try SoundFile(path: path)
        let error = #expect(throws: SoundError.self) {
            try SoundRenderer(video, effects: SoundEffects(trimsSilence: true, boostsVoice: false))
        }
        #expect(error?.errorCode == .wrongKind)
    }

    @Test func whatIsNotARecordingIsUnreadableEvenIfItNamesOne() throws {
        _ = try recording("a.wav")
        for text in ["", "<html>Not found</html>", "ffconcat version 1.0\nfile a.wav\n"] {
            let path = try folder.write(text.utf8, to: "episode.mp3")
            let error = #expect(throws: SoundError.self) { try SoundFile(path: path) }
            #expect(error?.errorCode == .damagedFile)
        }
    }

    @Test(arguments: 0..<20 as Range<UInt64>) func cutsStayInsideTheirSilences(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        var silences: [Range<Double>] = []
        for _ in 0..<50 {
            let start = (silences.last?.upperBound ?? 0) + Double.random(in: 0...5, using: &random)
            silences.append(start..<start + Double.random(in: 0...2, using: &random))
        }
        let cuts = CutList(silences: silences).cuts
        #expect(cuts.count >= silences.count { $0.upperBound - $0.lowerBound >= 0.4 })
        for cut in cuts {
            #expect(
                silences.contains { $0.lowerBound < cut.startSeconds - 0.14 && cut.endSeconds + 0.14 < $0.upperBound })
        }
    }
}
