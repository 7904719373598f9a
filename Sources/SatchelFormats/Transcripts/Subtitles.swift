import SatchelBase

/// The cues of a WebVTT or SubRip file.
struct Subtitles {
    /// Captions that are timed word by word scroll: each cue repeats the line before, and may hold a line of blanks.
    private let isScrolling: Bool
    private var cues: [TranscriptFile.Cue] = []
    private var isInCue = false
    private var lastLine = ""

    static func cues(in text: String) -> [TranscriptFile.Cue] {
        var subtitles = Subtitles(isScrolling: Array(text.utf8)[...].index(after: "><c>") != nil)
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        for (line, next) in zip(lines, lines.dropFirst() + [""]) {
            // No blank line need come before a cue's number.
            let isCueNumber = Int(line) != nil && next.contains("-->")
            if !isCueNumber { subtitles.read(line) }
        }
        return subtitles.cues
    }

    private mutating func read(_ rawLine: Substring) {
        let line = rawLine.trimmed
        if let arrow = line.firstRange(of: "-->"),
            let start = FeedValues.seconds(line[..<arrow.lowerBound].trimmed)
        {
            cues.append(TranscriptFile.Cue(startSeconds: start, text: ""))
            isInCue = true
        } else if line.isEmpty {
            isInCue = isInCue && isScrolling && !rawLine.isEmpty
        } else if isInCue {
            // SubRip files borrow codes for position, such as `{\an8}`, from another format.
            readText(line.utf8.contains(UInt8(ascii: "{")) ? line.replacing(/\{\\[^}]*\}/, with: "") : line)
        }
    }

    /// A `<` that starts neither a tag nor a time is text.
    private mutating func readText(_ line: String) {
        let pieces = line.split(separator: "<", omittingEmptySubsequences: false)
        var text = String(pieces[0])
        for piece in pieces.dropFirst() {
            guard let end = piece.firstIndex(of: ">"), Self.isTag(piece[..<end]) else {
                text += "<" + piece
                continue
            }
            if let speaker = Self.voice(in: piece[..<end]) {
                append(exchange(&text, with: ""))
                change(to: speaker)
            }
            text += piece.prefix(2) == "br" ? " " : ""
            text += piece[end...].dropFirst()
        }
        append(text)
    }

    private mutating func append(_ escaped: String) {
        let text = Entities.decode(escaped).trimmed
        guard !text.isEmpty, exchange(&lastLine, with: text) != text || !isScrolling else { return }
        let last = cues.count - 1
        cues[last].text += (cues[last].text.isEmpty ? "" : " ") + text
    }

    /// A second voice in one cue gets a cue of its own.
    private mutating func change(to speaker: String) {
        guard let last = cues.last, last.speaker != speaker else { return }
        if !last.text.isEmpty { cues.append(TranscriptFile.Cue(startSeconds: last.startSeconds, text: "")) }
        cues[cues.count - 1].speaker = speaker
    }

    private static func isTag(_ content: Substring) -> Bool {
        guard let first = content.utf8.first else { return false }
        return first.isASCIILetter || first == "/"
            || content.contains(":") && FeedValues.seconds(String(content)) != nil
    }

    /// The name in `v Ann` or, with classes, `v.loud Ann`.
    private static func voice(in tag: Substring) -> String? {
        let name = tag.prefix { !$0.isWhitespace }
        guard name == "v" || name.hasPrefix("v.") else { return nil }
        return FeedValues.title(String(tag[name.endIndex...]))
    }
}
