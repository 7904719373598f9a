import SatchelBase
import SatchelFiles
import SatchelFormats

/// Turns speech into text.
protocol SpeechEngine: Sendable {
    /// In the clip's own time, and unchecked.
    ///
    /// - Parameter language: Two letters; nil to have it detected.
    func segments(in clip: SoundClip, language: String?) async throws -> [SpeechSegment]
}

extension SpeechEngine {
    /// What was really said, in the recording's time. Engines invent words for silence, so none is believed there.
    func speech(in clip: SoundClip, startingAt start: Double, language: String?) async throws -> [SpeechSegment] {
        guard clip.seconds > 0.2, !clip.isSilent() else { return [] }
        let all = try await segments(in: clip, language: language)
        guard all.allSatisfy({ $0.start >= 0 && $0.end >= $0.start && $0.start <= clip.seconds + 30 }) else {
            throw SpeechError.unreadableAnswer
        }
        let audible = all.filter { !clip.isSilent(from: $0.start, to: max($0.end, $0.start + 0.5)) }
        return SpeechSegment.spoken(in: audible.sorted { $0.start < $1.start }).map {
            SpeechSegment(start: start + $0.start, end: start + min($0.end, clip.seconds), text: $0.text)
        }
    }
}

enum SpeechError: CodedError {
    case notSetUp
    case programMissing
    case modelMissing
    case programFailed
    /// In the server's own words.
    case refused(String)
    case badKey
    case unreadableAnswer

    var errorCode: ErrorCode {
        switch self {
        case .notSetUp, .programMissing, .modelMissing: .missingProgram
        case .programFailed, .refused: .serviceUnavailable
        case .badKey: .badKey
        case .unreadableAnswer: .unreadableResponse
        }
    }

    var message: Message {
        switch self {
        case .notSetUp:
            Message(
                "speech to text is off; the owner can turn it on in Settings, or with SATCHEL_SPEECH_URL or SATCHEL_SPEECH_MODEL"
            )
        case .programMissing:
            Message(
                "whisper-cli is not installed on the server; install whisper.cpp, or name a server in SATCHEL_SPEECH_URL"
            )
        case .modelMissing:
            Message("the speech model's file is not there; download one in Settings, or correct SATCHEL_SPEECH_MODEL")
        case .programFailed:
            Message("whisper-cli failed or took too long; its model may be damaged, or too large for this computer")
        case .refused(let reason):
            Message("the speech server has refused: {reason}", ["reason": reason])
        case .badKey:
            Message("the speech server has refused its key; correct that in Settings, or in SATCHEL_SPEECH_KEY")
        case .unreadableAnswer:
            Message("the speech engine's answer has no text with times; its model must be able to give segments")
        }
    }
}
