import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

@testable import SatchelFiles

/// A transcript in any format, or a chapters file.
func readTranscript(_ bytes: [UInt8]) throws {
    if let chapters = try? ChaptersFile.read(bytes) { checkEncodes(chapters) }
    checkExports(try TranscriptFile.read(bytes))
}

/// The answer of a speech server or of whisper.cpp.
func readSpeech(_ bytes: [UInt8]) {
    let fromServer = (try? JSONDecoder().decode(JSONFields.self, from: Data(bytes))).flatMap {
        SpeechSegment.read(openAI: $0)
    }
    guard let segments = fromServer ?? SpeechSegment.read(whisper: bytes) else { return }
    // `SpeechEngine` refuses an answer with a time outside its clip.
    let inClip = segments.filter { (0...300).contains($0.start) }
    checkExports(SpeechSegment.cues(of: SpeechSegment.spoken(in: inClip)))
}

private func checkExports(_ cues: [TranscriptFile.Cue]) {
    checkEncodes(cues)
    _ = WebVTT.text(of: cues, from: .machine)
}

/// The input is Audiobookshelf's `metadata.json`, and then two tracks. Each is a path, and a tag on each further line.
func readAudiobook(_ bytes: [UInt8]) {
    let files = parts(of: bytes, count: 3)
    if let sidecar = try? JSONDecoder().decode(AudiobookshelfMetadata.self, from: Data(files[0])) {
        checkEncodes(sidecar.chapters)
        checkNumbers(of: sidecar.metadata)
    }
    let book = Audiobook(files.dropFirst().map(track))
    checkNumbers(of: book.metadata)
    checkEncodes(book.chapters)
    for track in book.tracks { checkNumbers(of: AudiobookName.metadata(at: track.path)) }
}

private func track(_ bytes: [UInt8]) -> Audiobook.Track {
    let lines = text(bytes).split(separator: "\n")
    let path = String(lines.first ?? "")
    var tags: [String: String] = [:]
    for line in lines.dropFirst() {
        let name = line.prefix { $0 != "=" }
        tags[String(name)] = String(line[name.endIndex...].dropFirst())
    }
    return Audiobook.Track(
        path: path, name: path.withoutFileExtension, tags: tags, seconds: 60, chapters: [], hasCover: false)
}

/// Each pair of bytes is the length of some speech and of the silence after it, in hundredths of a second.
func cutSilences(_ bytes: [UInt8]) {
    var silences: [Range<Double>] = []
    for index in stride(from: 1, to: bytes.count, by: 2) {
        let start = (silences.last?.upperBound ?? 0) + Double(bytes[index - 1]) / 100
        silences.append(start..<start + Double(bytes[index]) / 100)
    }
    let list = CutList(silences: silences)
    _ = list.selection
    for (cut, next) in zip(list.frames, list.frames.dropFirst()) {
        precondition(cut.upperBound < next.lowerBound, "two cuts touch")
    }
    var remaining = silences[...]
    for cut in list.cuts {
        remaining = remaining.drop { $0.upperBound < cut.endSeconds }
        precondition(remaining.first?.contains(cut.startSeconds) == true, "a cut takes some speech")
    }
}
