import SatchelBase

/// The programs that read and write sound. Satchel works without them.
package enum FFmpeg {
    static let converter = Program(named: "ffmpeg")
    static let prober = Program(named: "ffprobe")

    package static var isInstalled: Bool { converter != nil && prober != nil }

    /// The arguments that open one local file. The formats are limited, because a playlist can name other files.
    static func input(_ path: String) -> [String] {
        let formats = "mp3,aac,mov,ogg,flac,wav,matroska"
        return ["-protocol_whitelist", "file", "-format_whitelist", formats, "-i", "file:" + path]
    }
}

package enum SoundError: CodedError {
    case notInstalled
    case unreadable
    case notWritten
    case isVideo
    case tooLong(hours: Int)

    package var errorCode: ErrorCode {
        switch self {
        case .notInstalled: .missingProgram
        case .unreadable, .notWritten: .damagedFile
        case .isVideo: .wrongKind
        case .tooLong: .limitExceeded
        }
    }

    /// What ffmpeg itself says is left out, since it names paths on this computer.
    package var message: Message {
        switch self {
        case .notInstalled: Message("ffmpeg is not installed on the server")
        case .unreadable: Message("ffmpeg cannot read this file")
        case .notWritten: Message("ffmpeg stopped before the end of this file")
        case .isVideo: Message("a video would lose its picture")
        case .tooLong(let hours): Message("it is longer than {hours} hours", ["hours": hours])
        }
    }
}
