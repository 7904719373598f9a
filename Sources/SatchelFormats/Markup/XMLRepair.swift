/// Rewrites broken XML as well-formed XML with the same meaning. It never completes a document that was cut off.
struct XMLRepair {
    private struct OpenElement {
        let name: String
        let key: String
        /// Its start tag as it was written, and where it is in the output.
        let source: ArraySlice<UInt8>
        let range: Range<Int>
        /// Where the text that directly follows its tag ends.
        var textEnd: Int?
    }

    private static let entries: Set = ["item", "entry"]
    /// Elements that hold other elements rather than text.
    private static let containers = entries.union([
        "rss", "channel", "feed", "rdf:rdf", "opml", "head", "body", "outline", "image", "media:group", "psc:chapters",
    ])

    private var output: [UInt8] = []
    private var stack: [OpenElement] = []
    private var openCounts: [String: Int] = [:]
    private var tagCount = 0
    /// Corrections to earlier output, which become known only when an enclosing element ends.
    private var edits: [(range: Range<Int>, replacement: String)] = []

    /// - Parameter bytes: Valid UTF-8 that starts at the root element.
    static func wellFormed(_ bytes: ArraySlice<UInt8>) throws(FeedError) -> [UInt8] {
        var repair = XMLRepair()
        repair.output.reserveCapacity(bytes.count + bytes.count / 4)
        var scanner = MarkupScanner(bytes)
        while let token = scanner.next() {
            switch token {
            case .text(let text): repair.appendDecoding(text)
            case .characterData(let text): Entities.escape(text, into: &repair.output)
            case .start(let tag): try repair.open(tag, scannedBy: scanner)
            case .end(let name): repair.close(name.lowercased())
            }
            if repair.stack.isEmpty { return repair.edited() }
        }
        throw repair.stack.count > XMLReader.depthLimit ? .nestedTooDeeply(limit: XMLReader.depthLimit) : .cutOff
    }

    private mutating func appendDecoding(_ text: ArraySlice<UInt8>) {
        var decoded: [UInt8] = []
        Entities.decode(text, into: &decoded)
        Entities.escape(decoded[...], into: &output)
    }

    private mutating func open(_ tag: MarkupScanner.Tag, scannedBy scanner: MarkupScanner) throws(FeedError) {
        tagCount += 1
        guard tagCount <= XMLReader.elementLimit else { throw .tooMany(.elements, limit: XMLReader.elementLimit) }
        let key = tag.name.lowercased()
        if Self.entries.contains(key) {
            if isInsideText(scanner) { return appendDecoding(scanner.tokenSource) }
            // An entry stands inside neither, so one that is still open has lost its end tag.
            for outer in [key, "image"] { close(outer) }
        }
        endLeadingText()
        let start = output.count
        output += "<\(tag.name)".utf8
        var written: Set<ArraySlice<UInt8>> = []
        for (name, value) in tag.attributes where written.insert(name).inserted {
            output += [0x20] + name + "=\"".utf8
            appendDecoding(value)
            output += "\"".utf8
        }
        output += (tag.isSelfClosing ? "/>" : ">").utf8
        guard !tag.isSelfClosing else { return }
        stack.append(OpenElement(name: tag.name, key: key, source: scanner.tokenSource, range: start..<output.count))
        openCounts[key, default: 0] += 1
    }

    /// Whether only text stands between the scanner and the end of the field that is open.
    private func isInsideText(_ scanner: MarkupScanner) -> Bool {
        guard let field = stack.last?.key, !Self.containers.contains(field) else { return false }
        var ahead = scanner
        while let token = ahead.next() {
            if case .start = token { return false }
            if case .end(let name) = token { return name.lowercased() == field }
        }
        return false
    }

    /// An end tag that matches nothing is dropped.
    private mutating func close(_ key: String) {
        guard openCounts[key, default: 0] > 0 else { return }
        endLeadingText()
        while let element = stack.popLast() {
            openCounts[element.key, default: 1] -= 1
            if element.key != key, !Self.containers.contains(key) {
                // A `<br>` in a description or a `<Live>` in a title was meant as text.
                edits.append((element.range, Entities.escape(Entities.decode(element.source))))
            } else if element.key != key, !Self.containers.contains(element.key), let end = element.textEnd {
                edits.append((end..<end, "</\(element.name)>"))
            } else {
                output += "</\(element.name)>".utf8
            }
            if element.key == key { return }
        }
    }

    private mutating func endLeadingText() {
        if let top = stack.indices.last, stack[top].textEnd == nil { stack[top].textEnd = output.count }
    }

    private func edited() -> [UInt8] {
        var result: [UInt8] = []
        var position = 0
        for edit in edits.sorted(by: { ($0.range.lowerBound, $0.range.count) < ($1.range.lowerBound, $1.range.count) })
        {
            result += output[position..<edit.range.lowerBound]
            result += edit.replacement.utf8
            position = edit.range.upperBound
        }
        return result + output[position...]
    }
}
