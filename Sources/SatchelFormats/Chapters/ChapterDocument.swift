import SatchelBase

/// A chapter of a book, however malformed, written afresh as well-formed XHTML that keeps its look and runs nothing.
///
/// Its text, apart from that of `style` and `title` elements and of those marked `data-satchel-added`, is exactly the
/// text of the same chapter from `Sanitizer`. So an offset means the same in both.
package struct ChapterDocument {
    /// How references to the rest of the book are written.
    package struct References {
        /// Where a file of the book is served. Nil if it is missing or elsewhere.
        let resource: (String) -> String?
        let place: (String) -> (section: Int, anchor: String?)?

        package init(
            resource: @escaping (String) -> String?, place: @escaping (String) -> (section: Int, anchor: String?)?
        ) {
            self.resource = resource
            self.place = place
        }
    }

    private struct OpenElement {
        /// As the source has it, in lower case.
        let sourceName: String
        /// In `outline`. An element of the head has none.
        let outlineIndex: Int?
        let ending: String
        let contentNamespace: ChapterElement.Namespace
        /// What is still to go between its children.
        var separators: Substring
        var hasChild = false
    }

    /// Browsers' XML parsers give up at 256.
    private static let depthLimit = 200
    private static let headElements: Set = ["meta", "link", "style", "base"]
    /// HTML lets an element end when one of these starts.
    private static let endedBy: [String: Set<String>] = [
        "p": ["p", "li", "dt", "dd", "td", "th", "tr"], "li": ["li"], "dt": ["dt", "dd"], "dd": ["dt", "dd"],
        "td": ["td", "th", "tr"], "th": ["td", "th", "tr"], "tr": ["tr"],
    ]

    /// For each `id`, how much text comes before it, in UTF-16 units.
    package private(set) var anchorOffsets: [String: Int] = [:]

    /// What offsets count.
    package private(set) var text = ""

    package private(set) var outline = ElementOutline()

    private let references: References
    private var rootAttributes: String?
    private var bodyAttributes: String?
    private var head = ""
    private var body = ""
    private var isInBody = false
    private var isAtStartOfPre = false
    private var textLength = 0
    private var open: [OpenElement] = []

    /// - Parameter source: XHTML, HTML or SVG, in UTF-8.
    package init(_ source: [UInt8], _ references: References) {
        self.references = references
        head = Self.styleSheetInstructions(in: source).compactMap(references.resource).map {
            #"<link rel="stylesheet" href="\#(Entities.escape($0))"/>"#
        }.joined()

        var scanner = MarkupScanner(source[...])
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text):
                write(text: Entities.decode(text))
            case .start(let tag) where ["script", "style", "title"].contains(ChapterElement.localName(of: tag)):
                write(tag, rawText: tag.isSelfClosing ? [] : scanner.takeRawText(of: tag.name.lowercased()))
            case .start(let tag):
                start(tag)
            case .end(let name):
                if let index = open.lastIndex(where: { $0.sourceName == name.lowercased() }) { close(from: index) }
            }
        }
        close(from: 0)
    }

    package var xhtml: String {
        let prefixes = #"xmlns:epub="http://www.idpf.org/2007/ops" xmlns:xlink="http://www.w3.org/1999/xlink""#
        return """
            <html xmlns="\(ChapterElement.Namespace.html.rawValue)" \(prefixes)\(rootAttributes ?? "")>\
            <head>\(head)</head><body\(bodyAttributes ?? "")>\(body)</body></html>
            """
    }

    /// The addresses in `<?xml-stylesheet href="…"?>`, by which an SVG file names its styles.
    private static func styleSheetInstructions(in source: [UInt8]) -> [String] {
        String(decoding: source.prefix(2048), as: UTF8.self).split(separator: "<?xml-stylesheet ").dropFirst()
            .compactMap { $0.firstMatch(of: /^[^>]*href=["']([^"'>]*)/).map { String($0.1) } }
    }

    private mutating func append(_ markup: String) {
        if isInBody { body += markup } else { head += markup }
    }

    private mutating func count(_ words: String) {
        text += words
        textLength += words.utf16.count
    }

    private mutating func write(text: String) {
        var text = text.asXMLText
        // As in HTML.
        if exchange(&isAtStartOfPre, with: false), text.utf8.first == 0x0A { text.removeFirst() }
        if !isInBody, !text.utf8.allSatisfy(\.isASCIISpace) { isInBody = true }
        count(text)
        append(Entities.escape(text))
    }

    private mutating func write(_ tag: MarkupScanner.Tag, rawText: ArraySlice<UInt8>) {
        let name = ChapterElement.localName(of: tag)
        let text = Entities.decode(rawText).replacing("<![CDATA[", with: "").replacing("]]>", with: "")
        if name == "style" {
            let css = StyleSheet.rewritten(text, resource: references.resource)
            let media = tag["media"].map { #" media="\#(Entities.escape($0.asXMLText))""# } ?? ""
            append("<style\(media)>\(Entities.escape(css.asXMLText))</style>")
        } else if name == "title", open.last?.contentNamespace == .svg {
            append("<title>\(Entities.escape(text.asXMLText))</title>")
        }

        // `Sanitizer` takes those with a prefix for prose, so they count towards offsets.
        guard HTMLText.Layout(of: tag.name) != .raw, tag.name != "title" else { return }
        count(text.asXMLText)
        append(#"<desc hidden="">\#(Entities.escape(text.asXMLText))</desc>"#)
    }

    private mutating func start(_ tag: MarkupScanner.Tag) {
        let sourceName = tag.name.lowercased()
        while let last = open.last, Self.endedBy[last.sourceName]?.contains(sourceName) == true {
            close(from: open.count - 1)
        }
        if let anchor = tag["id"] ?? tag["name"], anchorOffsets[anchor] == nil { anchorOffsets[anchor] = textLength }
        let namespace = open.last?.contentNamespace ?? .html
        guard let element = ChapterElement(tag, in: namespace, references), open.count < Self.depthLimit else { return }

        switch element.name {
        case "html":
            rootAttributes = rootAttributes ?? element.attributeText
        case "head":
            break
        case "body":
            bodyAttributes = bodyAttributes ?? element.attributeText
            isInBody = true
        default:
            isInBody = isInBody || !Self.headElements.contains(element.name)
            append(separator() + element.opening(in: namespace))
            let outlineIndex =
                isInBody
                ? outline.add(ChapterElement.localName(of: tag), under: open.last?.outlineIndex, at: textLength) : nil
            open.append(
                OpenElement(
                    sourceName: sourceName, outlineIndex: outlineIndex, ending: element.ending,
                    contentNamespace: element.contentNamespace,
                    separators: element.separators[...]))
            isAtStartOfPre = element.name == "pre"
            if tag.isSelfClosing || element.isVoid { close(from: open.count - 1) }
        }
    }

    /// What goes before the next child of the open element. Its last separator serves for all that follow.
    private mutating func separator() -> String {
        guard let index = open.indices.last, exchange(&open[index].hasChild, with: true),
            let separator = open[index].separators.first
        else { return "" }
        if open[index].separators.count > 1 { open[index].separators.removeFirst() }
        return ChapterElement.addedOperator(String(separator))
    }

    private mutating func close(from index: Int) {
        isAtStartOfPre = false
        for element in open[index...].reversed() { append(element.ending) }
        open.removeSubrange(index...)
    }
}

extension String {
    /// With line ends as a browser reads them, and a space for each character that XML forbids.
    var asXMLText: String {
        let mayNeedWork = utf8.contains { $0 == 0xEF || $0 < 0x20 && $0 != 0x0A && $0 != 0x09 }
        guard mayNeedWork else { return self }
        var result = UnicodeScalarView()
        var previous: Unicode.Scalar?
        for scalar in unicodeScalars {
            switch scalar.value {
            case 0x0A where previous == "\r": break
            case 0x0A, 0x0D: result.append("\n")
            case 0x00...0x08, 0x0B...0x1F, 0xFFFE, 0xFFFF: result.append(" ")
            default: result.append(scalar)
            }
            previous = scalar
        }
        return String(result)
    }
}
