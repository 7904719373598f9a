import SatchelBase
import SatchelFormats

/// WebVTT and SubRip files beside an audiobook: one for each of its recordings, or one for all.
enum SubtitleFiles {
    static func isOne(_ path: String) -> Bool { ["srt", "vtt"].contains(path.fileExtension) }

    /// As `01.vtt`, `01.en.vtt` and `01.mp3.vtt` are for `01`.
    static func isFor(_ recording: String, _ name: String) -> Bool {
        let stem = name.withoutFileExtension
        let suffix = stem.dropFirst(recording.count + 1)
        return isOne(name) && (stem == recording || stem.hasPrefix(recording + ".") && suffix.first?.isLetter == true)
    }

    /// In the whole book's time. A file that cannot be read says nothing, and the book still plays. This call blocks.
    static func cues(in paths: [String], for parts: [(path: String, seconds: Double)]) -> [TranscriptFile.Cue] {
        // One that names no language is likelier to be in the recording's own, and has the shortest name.
        let own = parts.map { part in
            paths.filter { isFor(part.path.withoutFileExtension, $0) }.min { $0.count < $1.count }
        }
        guard own.contains(where: { $0 != nil }) else { return paths.count == 1 ? cues(at: paths[0]) : [] }
        var start = 0.0
        return zip(parts, own).flatMap { part, path in
            defer { start += part.seconds }
            return path.map(cues)?.map { $0.shifted(by: start) } ?? []
        }
    }

    private static func cues(at path: String) -> [TranscriptFile.Cue] {
        (try? TranscriptFile.read(File(path).read(upTo: Playback.companionLimit * 4))) ?? []
    }
}
