import SatchelBase

/// Makes a publisher's HTML inert. Nothing is copied through: allowed tags are written afresh, and all text is escaped.
///
/// Bare web addresses become links, and times such as `12:30` become `<a data-seek="750">`. Images are dropped,
/// because most in show notes are there to track the reader.
package struct Sanitizer {
    private static let allowed: Set = [
        "p", "br", "hr", "a", "b", "strong", "i", "em", "u", "s", "sub", "sup", "small", "code", "pre", "blockquote",
        "ul", "ol", "li",
        "dl", "dt", "dd", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td",
    ]
    /// The page has its own top headings, and a stray `div` could end one of the page's own.
    private static let renamed = ["h1": "h3", "h2": "h3", "div": "p", "section": "p", "figure": "p"]
    private static let depthLimit = 40

    /// A chapter keeps its structure and its own images as well.
    private static let allowedInChapters = allowed.union([
        "h1", "h2", "div", "span", "figure", "figcaption", "caption", "tfoot", "cite", "q", "abbr", "ruby", "rt", "rp",
    ])
    private static let renamedInChapters = Dictionary(
        uniqueKeysWithValues: [
            "html", "body", "section", "article", "aside", "header", "footer", "nav", "center", "main",
        ].map { ($0, "div") })

    /// How a chapter's references to the rest of its book are written. Nil drops one.
    package struct References {
        let image: (String) -> String?
        let place: (String) -> (section: Int, anchor: String?)?

        package init(
            image: @escaping (String) -> String?, place: @escaping (String) -> (section: Int, anchor: String?)?
        ) {
            self.image = image
            self.place = place
        }
    }

    private var output = ""
    private var open: [String] = []
    private let keepsLineBreaks: Bool
    private let duration: Int?
    /// Nil for notes.
    private let references: References?

    /// - Parameter duration: Only times within this many seconds become links; none if it is nil.
    package static func clean(_ html: String, seekingWithin duration: Int?) -> String {
        let bytes = Array(html.utf8)[...]
        var sanitizer = Sanitizer(keepsLineBreaks: !hasBlocks(bytes), duration: duration, references: nil)
        return sanitizer.clean(bytes)
    }

    /// A chapter of a book, without its styles. An `id` becomes `data-anchor`, and a link within the book `data-section`.
    package static func clean(chapter: [UInt8], _ references: References) -> String {
        var sanitizer = Sanitizer(keepsLineBreaks: false, duration: nil, references: references)
        return sanitizer.clean(chapter[...])
    }

    static func isBlockInChapter(_ name: String) -> Bool {
        HTMLText.Layout(of: name) != .inline || renamedInChapters[name.lowercased()] != nil
    }

    private mutating func clean(_ bytes: ArraySlice<UInt8>) -> String {
        var scanner = MarkupScanner(bytes)
        while let token = scanner.next() {
            switch token {
            case .text(let text), .characterData(let text): write(Entities.decode(text))
            case .start(let tag)
            where HTMLText.Layout(of: tag.name) == .raw || references != nil && tag.name == "title":
                if !tag.isSelfClosing || references == nil { scanner.skipRawText(of: tag.name.lowercased()) }
            case .start(let tag): if let references { start(tag, references) } else { start(tag) }
            case .end(let name): end(plainName(name))
            }
        }
        close(from: 0)
        return output
    }

    /// Notes with no block of their own rely on their line breaks.
    private static func hasBlocks(_ bytes: ArraySlice<UInt8>) -> Bool {
        var scanner = MarkupScanner(bytes, attributeLimit: 0)
        while let token = scanner.next() {
            if case .start(let tag) = token, HTMLText.Layout(of: tag.name) != .inline { return true }
        }
        return false
    }

    private func plainName(_ name: String) -> String {
        (references == nil ? Self.renamed : Self.renamedInChapters)[name.lowercased()] ?? name.lowercased()
    }

    private static func linkTag(to url: String) -> String? {
        let address = WebAddress(url.trimmed)
        guard address.isHTTP || address.scheme == "mailto" else { return nil }
        return #"<a href="\#(Entities.escape(address.text))" target="_blank" rel="noopener noreferrer nofollow">"#
    }

    private mutating func start(_ tag: MarkupScanner.Tag) {
        let name = plainName(tag.name)
        guard Self.allowed.contains(name), open.count < Self.depthLimit else { return }
        if name == "br" || name == "hr" { return output += "<\(name)>" }
        if name == "a" || name == "p" || name == "li" && open.last == name { end(name) }
        guard let markup = name == "a" ? tag["href"].flatMap(Self.linkTag) : "<\(name)>" else { return }
        output += markup
        open.append(name)
    }

    private mutating func start(_ tag: MarkupScanner.Tag, _ references: References) {
        let name = plainName(tag.name)
        let attributes = { (pairs: KeyValuePairs<String, String?>) in
            pairs.compactMap { name, value in value.map { " \(name)=\"\(Entities.escape($0))\"" } }.joined()
        }
        let anchor = attributes(["data-anchor": tag["id"] ?? (name == "a" ? tag["name"] : nil)])
        if name == "img" || name == "image" || name == "svg:image",
            let source = (tag["src"] ?? tag["xlink:href"] ?? tag["href"]).flatMap(references.image)
        {
            return output += "<img\(anchor)\(attributes(["src": source, "alt": tag["alt"] ?? ""]))>"
        }
        guard Self.allowedInChapters.contains(name), open.count < Self.depthLimit else {
            return output += anchor.isEmpty ? "" : "<span\(anchor)></span>"
        }
        var opening = "<" + name
        if name == "a", let href = tag["href"] {
            end(name)
            let inside = references.place(href).map {
                "<a" + attributes(["href": "#", "data-section": String($0.section), "data-target": $0.anchor])
            }
            opening = inside ?? Self.linkTag(to: href).map { String($0.dropLast()) } ?? opening
        }
        output += opening + anchor
        output +=
            attributes([
                "dir": tag["dir"], "lang": tag["xml:lang"] ?? tag["lang"], "colspan": tag["colspan"],
                "rowspan": tag["rowspan"],
            ]) + ">"
        guard name != "br", name != "hr" else { return }
        open.append(name)
        if tag.isSelfClosing { end(name) }
    }

    private mutating func end(_ name: String) {
        if let index = open.lastIndex(of: name) { close(from: index) }
    }

    private mutating func close(from index: Int) {
        for name in open[index...].reversed() { output += "</\(name)>" }
        open.removeSubrange(index...)
    }

    private mutating func write(_ text: String) {
        guard references == nil, !open.contains("a") else { return output += Entities.escape(text) }
        var rest = text.utf8[...]
        while !rest.isEmpty {
            let word = rest.prefix { !$0.isASCIISpace }
            let gap = rest[word.endIndex...].prefix(while: \.isASCIISpace)
            rest = rest[gap.endIndex...]
            write(word: word)
            let breakCount = keepsLineBreaks ? min(gap.count { $0 == "\n" }, 2) : 0
            output += breakCount > 0 ? String(repeating: "<br>", count: breakCount) : String(Substring(gap))
        }
    }

    private mutating func write(word: Substring.UTF8View) {
        let escape = { (bytes: Substring.UTF8View) in Entities.escape(String(Substring(bytes))) }
        var core = word.drop { "([".utf8.contains($0) }
        while let last = core.last, ".,;:!?)]-".utf8.contains(last) { core = core.dropLast() }
        guard core.contains(where: { $0 == ":" }), let tag = linkTag(for: String(Substring(core))) else {
            return output += escape(word)
        }
        output += escape(word[..<core.startIndex]) + tag + escape(core) + "</a>" + escape(word[core.endIndex...])
    }

    private func linkTag(for word: String) -> String? {
        if word.hasPrefix("http") { return Self.linkTag(to: word) }
        let parts = word.split(separator: ":")
        guard let duration, parts.dropFirst().allSatisfy({ $0.utf8.count == 2 && $0 < "60" }),
            let seconds = FeedValues.seconds(word).map({ Int($0) }), seconds <= duration
        else { return nil }
        return ##"<a href="#t=\##(seconds)" data-seek="\##(seconds)">"##
    }
}
