import Foundation
import SatchelBase

/// HTML as plain text.
package enum HTMLText {
    /// How an element parts the text around it.
    enum Layout {
        case inline, line, paragraph
        /// Its content is code, not prose.
        case raw

        init(of name: String) {
            switch name.lowercased() {
            case "a": self = .inline
            case "li", "br", "rt", "caption", "tr", "td", "th", "dt", "dd", "figcaption": self = .line
            case "p", "ul", "div", "ol", "dl", "blockquote", "pre", "table", "hr", "figure", "section", "h1", "h2",
                "h3", "h4", "h5", "h6":
                self = .paragraph
            case "script", "style": self = .raw
            default: self = .inline
            }
        }
    }

    /// The words of some HTML as UTF-8, with a line break wherever a block starts or ends.
    package static func words(of html: String) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(html.utf8.count)
        var scanner = MarkupScanner(Array(html.utf8)[...], attributeLimit: 0)
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text):
                Entities.decode(text, into: &output)
            case .start(let tag):
                let layout = Layout(of: tag.name)
                if layout == .raw {
                    scanner.skipRawText(of: tag.name.lowercased())
                } else if layout != .inline {
                    output.append(0x0A)
                }
            case .end(let name):
                if Layout(of: name) == .paragraph { output.append(contentsOf: repeatElement(0x0A, count: 2)) }
            }
        }
        return output
    }

    /// The same for a chapter of a book, as the reader shows it: without its title, and with XHTML's empty elements.
    package static func words(ofChapter bytes: [UInt8]) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(bytes.count)
        var scanner = MarkupScanner(bytes[...], attributeLimit: 0)
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text):
                Entities.decode(text, into: &output)
            case .start(let tag) where Layout(of: tag.name) == .raw || tag.name == "title":
                if !tag.isSelfClosing { scanner.skipRawText(of: tag.name.lowercased()) }
            case .start(let tag):
                if Sanitizer.isBlockInChapter(tag.name) { output.append(0x0A) }
            case .end(let name):
                if Sanitizer.isBlockInChapter(name) { output.append(0x0A) }
            }
        }
        return output
    }

    /// Text for reading: trimmed lines, and one blank line at most between paragraphs.
    package static func plainText(of html: String) -> String {
        tidied(words(of: html))
    }

    /// The same for what may be a whole page, whose head is left out.
    static func plainText(ofDocument html: String) -> String {
        let body = html.range(of: "<body", options: .caseInsensitive).map { html[$0.lowerBound...] }
        return plainText(of: body.map(String.init) ?? html)
    }

    private static func tidied(_ words: [UInt8]) -> String {
        let lines = words.split(separator: 0x0A, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self).trimmed }
        return zip([""] + lines, lines).filter { !$0.isEmpty || !$1.isEmpty }.map(\.1).joined(separator: "\n").trimmed
    }
}
