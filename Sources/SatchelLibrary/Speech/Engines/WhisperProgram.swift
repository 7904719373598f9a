import Foundation
import SatchelBase
import SatchelFiles
import SatchelFormats

/// whisper.cpp's `whisper-cli`, on this computer.
struct WhisperProgram: SpeechEngine {
    static var installed: Program? { Program(named: "whisper-cli") }

    let program: Program
    let modelPath: String
    /// Where the sound and the answer are put for a moment.
    let scratch: String

    func segments(in clip: SoundClip, language: String?) async throws -> [SpeechSegment] {
        let work = try WorkFolder(in: scratch)
        defer { withExtendedLifetime(work) {} }
        let sound = work.path + "/piece.wav"
        try await blocking { try File.write(clip.wave, to: sound) }
        let threads = min(ProcessInfo.processInfo.activeProcessorCount, 8)
        let outcome = try await program.runInBackground(
            // A beam of one is several times as fast, and carrying text over from window to window makes it loop.
            [
                "-m", modelPath, "-f", sound, "-l", language ?? "auto", "-t", String(threads), "-bs", "1", "-bo", "1",
                "-mc", "0",
            ]
                + ["-np", "-oj", "-of", work.path + "/answer"],
            timeLimit: .seconds(300 + clip.seconds * 20))
        guard outcome.succeeded, let answer = try? await File.contents(of: work.path + "/answer.json", limit: 16 << 20)
        else {
            throw SpeechError.programFailed
        }
        guard let segments = SpeechSegment.read(whisper: answer) else { throw SpeechError.unreadableAnswer }
        return segments
    }
}
