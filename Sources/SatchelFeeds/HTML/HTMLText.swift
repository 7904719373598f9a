import SatchelKit

/// HTML as plain text.
package enum HTMLText {
    private static let paragraphTags: Set = [
        "p", "div", "ul", "ol", "dl", "blockquote", "pre", "table", "hr", "figure", "section", "h1", "h2", "h3", "h4",
        "h5", "h6",
    ]
    private static let lineTags: Set = ["br", "li", "tr", "td", "th", "dt", "dd", "figcaption"]

    /// Elements whose content is code, not prose.
    static let rawTextTags: Set = ["script", "style"]

    /// The words of some HTML as UTF-8, with a line break wherever a block starts or ends.
    package static func words(of html: String) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(html.utf8.count)
        var scanner = MarkupScanner(Array(html.utf8)[...])
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text):
                Entities.decode(text, into: &output)
            case .start(let tag):
                let name = tag.name.lowercased()
                if rawTextTags.contains(name) { scanner.skipRawText(of: name) }
                if lineTags.contains(name) || paragraphTags.contains(name) { output.append(0x0A) }
            case .end(let name):
                if paragraphTags.contains(name.lowercased()) { output += [0x0A, 0x0A] }
            }
        }
        return output
    }

    /// Text for reading: trimmed lines, and one blank line at most between paragraphs.
    package static func plainText(of html: String) -> String {
        let lines = words(of: html).split(separator: 0x0A, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self).trimmed }
        return zip([""] + lines, lines).filter { !$0.isEmpty || !$1.isEmpty }.map(\.1).joined(separator: "\n").trimmed
    }
}
