import SatchelBase

/// A transcript in HTML or plain text. In Podcasting 2.0's HTML, `cite` and `time` say who speaks the next paragraph, and when.
struct HTMLTranscript {
    /// A page's furniture is not part of what was said.
    private static let unspoken: Set = ["title", "script", "style", "nav", "noscript", "template", "svg"]

    private var cues: [TranscriptFile.Cue] = []
    private var next = TranscriptFile.Cue(text: "")
    private var text: [UInt8] = []
    /// Outside a paragraph, a line break in the source ends a cue, as it does in plain text.
    private var isInParagraph = false
    /// Whether a `cite` or `time` has begun where no word of the paragraph comes before it.
    private var isInLabel = false

    static func cues(in utf8: [UInt8]) -> [TranscriptFile.Cue] {
        var transcript = HTMLTranscript()
        var scanner = MarkupScanner(utf8[...], attributeLimit: 0)
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text):
                Entities.decode(text, into: &transcript.text)
            case .start(let tag) where unspoken.contains(tag.name.lowercased()):
                if !tag.isSelfClosing { scanner.skipRawText(of: tag.name.lowercased()) }
            case .start(let tag):
                transcript.open(tag.name.lowercased())
            case .end(let name):
                transcript.close(name.lowercased())
            }
        }
        transcript.endBlock()
        return transcript.cues
    }

    private mutating func open(_ name: String) {
        if name == "cite" || name == "time" { isInLabel = text.allSatisfy(\.isASCIISpace) }
        guard HTMLText.Layout(of: name) != .inline else { return }
        endBlock()
        if name == "p" { isInParagraph = true }
    }

    private mutating func close(_ name: String) {
        if name == "cite" || name == "time", exchange(&isInLabel, with: false) { readLabel(name) }
        guard HTMLText.Layout(of: name) != .inline else { return }
        endBlock()
        if name == "p" { isInParagraph = false }
    }

    private mutating func readLabel(_ name: String) {
        let label = String(decoding: text, as: UTF8.self).trimmed
        if name == "cite" {
            next.speaker = String(label.hasSuffix(":") ? label.dropLast() : label[...]).trimmed.nonEmpty
        } else {
            guard let seconds = FeedValues.seconds(label.filter { !"[]()".contains($0) }) else { return }
            next.startSeconds = seconds
        }
        text = []
    }

    /// As in `Ann [00:12:05]: Hello`, or `(12:05)` on a line of its own.
    private mutating func readLeadingLabel() {
        guard next.text.utf8.prefix(60).contains(where: { $0 == "[" || $0 == "(" }),
            let label = next.text.prefix(80).prefixMatch(
                of: /([^\[(.?!]{0,40}?):?\s?[\[(](\d+:\d\d(?::\d\d)?)[\])](:?)\s*/),
            label.1.isEmpty || !label.3.isEmpty || label.range.upperBound == next.text.endIndex
        else { return }
        next.speaker = label.1.trimmed.nonEmpty ?? next.speaker
        next.startSeconds = FeedValues.seconds(String(label.2))
        next.text = String(next.text[label.range.upperBound...])
    }

    private mutating func endBlock() {
        let lines = String(decoding: exchange(&text, with: []), as: UTF8.self)
            .split(whereSeparator: \.isNewline).compactMap(\.trimmed.nonEmpty)
        for line in isInParagraph && !lines.isEmpty ? [lines.joined(separator: " ")] : lines {
            next.text = line
            readLeadingLabel()
            guard !next.text.isEmpty else { continue }
            cues.append(exchange(&next, with: TranscriptFile.Cue(text: "")))
        }
    }
}
