import SatchelBase

/// One element of a chapter as it is to be written: with nothing that runs, and no address outside its book.
struct ChapterElement {
    enum Namespace: String {
        case html = "http://www.w3.org/1999/xhtml"
        case svg = "http://www.w3.org/2000/svg"
        case math = "http://www.w3.org/1998/Math/MathML"
    }

    private static let voidElements: Set = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr",
    ]
    /// They would run or load something. What they hold for that case is shown instead.
    private static let embeddingElements: Set = [
        "applet", "canvas", "embed", "frame", "frameset", "iframe", "noscript", "object", "template",
    ]
    private static let prefixedAttributes: Set = ["epub:type", "xlink:href", "xml:lang", "xml:space"]
    private static let droppedAttributes: Set = [
        "action", "altimg", "attributionsrc", "autofocus", "autoplay", "contenteditable", "crossorigin", "data",
        "formaction", "imagesrcset", "loading", "manifest", "ping", "srcdoc", "target", "xmlns",
    ]
    private static let addressAttributes: Set = ["background", "href", "poster", "src", "xlink:href"]
    private static let missingImage = """
        data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 48 48' width='48' height='48'>\
        <path d='M4 4h40v40H4zM4 4l40 40M44 4 4 44' fill='none' stroke='gray'/></svg>
        """

    private(set) var name: String
    let isVoid: Bool
    /// Characters that go between its children.
    private(set) var separators = ""

    private let namespace: Namespace
    private var attributes: [(name: String, value: String)] = []
    /// Markup that goes before it, before its content, and after its content.
    private var before = ""
    private var contentStart = ""
    private var contentEnd = ""

    /// Nil if the tag is to be left out. What it holds is written all the same.
    init?(_ tag: MarkupScanner.Tag, in outer: Namespace, _ references: ChapterDocument.References) {
        let local = Self.localName(of: tag)
        guard let first = local.utf8.first, first.isASCIILetter else { return nil }
        namespace = local == "svg" ? .svg : local == "math" ? .math : outer
        isVoid = namespace == .html && Self.voidElements.contains(local)
        if tag.name.hasPrefix("epub:") {
            name = "epub:" + local
        } else if namespace == .svg, local != "svg" {
            name = String(tag.name.split(separator: ":").last ?? "")
        } else {
            name = local
        }
        copyAttributes(of: tag, references)

        switch local {
        case "base", "param":
            return nil
        case "meta":
            guard tag["name"]?.lowercased() == "viewport" else { return nil }
            attributes.removeAll { $0.name != "name" && $0.name != "content" }
        case "link":
            let relations = tag["rel"]?.lowercased().split(separator: " ") ?? []
            guard relations.contains("stylesheet"), !relations.contains("alternate"), has("href") else { return nil }
            set("rel", "stylesheet")
        case "a", "area":
            link(to: tag["href"] ?? tag["xlink:href"], references)
        case "img" where !has("src"):
            set("src", Self.missingImage)
            set("title", tag["alt"])
        case "audio", "video":
            set("controls", "")
            set("preload", "metadata")
        case "mfenced":
            fence(as: tag)
        case _ where Self.embeddingElements.contains(local):
            disarm(tag, references)
        default:
            break
        }
    }

    /// In lower case, without a prefix.
    static func localName(of tag: MarkupScanner.Tag) -> String {
        tag.name.split(separator: ":").last?.lowercased() ?? ""
    }

    /// A sign in a formula that its source only implies.
    static func addedOperator(_ text: String) -> String {
        #"<mo data-satchel-added="">\#(Entities.escape(text.asXMLText))</mo>"#
    }

    var contentNamespace: Namespace { name == "foreignObject" ? .html : namespace }

    var attributeText: String {
        attributes.map { #" \#($0.name)="\#(Entities.escape($0.value.asXMLText))""# }.joined()
    }

    var ending: String { "\(contentEnd)</\(name)>" }

    func opening(in outer: Namespace) -> String {
        let declaration = namespace == outer ? "" : #" xmlns="\#(namespace.rawValue)""#
        return "\(before)<\(name)\(declaration)\(attributeText)>\(contentStart)"
    }

    private func has(_ name: String) -> Bool { attributes.contains { $0.name == name } }

    /// Nil removes it.
    private mutating func set(_ name: String, _ value: String?) {
        attributes.removeAll { $0.name == name }
        if let value { attributes.append((name, value)) }
    }

    private mutating func copyAttributes(of tag: MarkupScanner.Tag, _ references: ChapterDocument.References) {
        for attribute in tag.attributes {
            let spelling = String(decoding: attribute.name, as: UTF8.self)
            let key = spelling.lowercased()
            let isRefused = key.hasPrefix("on") || key.hasPrefix("data-satchel") || Self.droppedAttributes.contains(key)
            let hasPrefix = key.utf8.contains(UInt8(ascii: ":"))
            guard !isRefused, !hasPrefix || Self.prefixedAttributes.contains(key) else { continue }

            // SVG has names such as `viewBox`.
            let name = namespace == .svg && !hasPrefix ? spelling : key
            guard !has(name) else { continue }
            let value = Entities.decode(attribute.value)
            if Self.addressAttributes.contains(key) {
                set(name, value.hasPrefix("#") && namespace == .svg ? value : Self.address(of: value, references))
            } else if key == "srcset" {
                set(name, Self.candidates(in: value, references))
            } else if key == "style" || namespace == .svg {
                set(name, StyleSheet.rewritten(value, resource: references.resource))
            } else {
                set(name, value)
            }
        }
    }

    private static func address(of reference: String, _ references: ChapterDocument.References) -> String? {
        reference.trimmed.lowercased().hasPrefix("data:") ? reference : references.resource(reference)
    }

    private static func candidates(in list: String, _ references: ChapterDocument.References) -> String? {
        list.split(separator: ",").compactMap { candidate -> String? in
            let words = candidate.split(whereSeparator: \.isWhitespace).map(String.init)
            return words.first.flatMap(references.resource).map { ([$0] + words.dropFirst()).joined(separator: " ") }
        }.joined(separator: ", ").nonEmpty
    }

    /// The reader follows links itself. A real address would let the browser look its host up in advance.
    private mutating func link(to target: String?, _ references: ChapterDocument.References) {
        attributes.removeAll { Self.addressAttributes.contains($0.name.lowercased()) }
        guard let target else { return }
        let address = WebAddress(target.trimmed)
        if let place = references.place(target) {
            set("data-satchel-section", String(place.section))
            set("data-satchel-anchor", place.anchor)
        } else if address.isHTTP || address.scheme == "mailto" {
            set("data-satchel-outside", address.text)
        } else {
            return
        }
        set("href", "#")
    }

    /// Browsers have dropped `mfenced`, and would show `f(x, y)` as `f x y`.
    private mutating func fence(as tag: MarkupScanner.Tag) {
        name = "mrow"
        contentStart = Self.addedOperator(tag["open"] ?? "(")
        contentEnd = Self.addedOperator(tag["close"] ?? ")")
        separators = String((tag["separators"] ?? ",").filter { !$0.isWhitespace }.prefix(100))
    }

    /// An embedded picture is shown as one, in place of what the element holds.
    private mutating func disarm(_ tag: MarkupScanner.Tag, _ references: ChapterDocument.References) {
        let source = tag["data"] ?? tag["src"]
        let isPicture = tag["type"]?.hasPrefix("image/") == true || source?.lowercased().hasSuffix(".svg") == true
        let picture = isPicture ? source.flatMap(references.resource) : nil
        if picture != nil || name == "template" { set("hidden", "") }
        if let shown = picture ?? (name == "iframe" || name == "embed" ? Self.missingImage : nil) {
            before = #"<img src="\#(Entities.escape(shown))" alt=""/>"#
        }
        name = "span"
        set("src", nil)
    }
}
