import SatchelKit

/// An element. Names are in lower case and carry their namespace's usual prefix, whatever the document called it.
package final class Element {
    package let name: String
    package let attributes: [(name: String, value: String)]
    package internal(set) var children: [Element] = []

    /// The text directly inside, and where in its parent's text this element stands, in bytes.
    var ownText = ""
    var offsetInParent = 0

    init(name: String, attributes: [(name: String, value: String)]) {
        self.name = name
        self.attributes = attributes
    }

    /// An attribute's trimmed value; nil if it is missing or blank.
    package subscript(attribute: String) -> String? {
        attributes.first { $0.name == attribute }?.value.trimmed.nonEmpty
    }

    /// Reading a feed is mostly this comparison, and the lengths settle nearly all of them.
    func isNamed(_ other: String) -> Bool {
        name.utf8.count == other.utf8.count && name == other
    }

    package func child(_ name: String) -> Element? {
        children.first { $0.isNamed(name) }
    }

    package func children(_ name: String) -> [Element] {
        children.filter { $0.isNamed(name) }
    }

    /// The elements at any depth below it that have this name, with any prefix, in document order.
    package func descendants(_ localName: String) -> [Element] {
        children.flatMap { child in
            (child.isNamed(localName) || child.name.hasSuffix(":" + localName) ? [child] : [])
                + child.descendants(localName)
        }
    }

    /// Reads a whole XML document in any common encoding, repairing it if need be. Its DTD is never looked at.
    package static func parse(_ bytes: [UInt8]) throws(FeedError) -> Element {
        let text = TextDecoding.utf8(from: bytes)
        var scanner = MarkupScanner(text[...])
        while let token = scanner.next() {
            if case .start = token { return try XMLReader.read(text[scanner.tokenSource.startIndex...]) }
        }
        throw .malformed("it is not XML")
    }

    /// All the text inside, trimmed; nil if there is none.
    package var text: String? {
        untrimmedText.trimmed.nonEmpty
    }

    /// The text of the first child with this name that has any.
    package func text(of name: String) -> String? {
        for child in children where child.isNamed(name) {
            if let text = child.text { return text }
        }
        return nil
    }

    /// What is inside, as markup. In RSS the text is HTML already; in XHTML it needs escaping.
    func innerHTML(escapingText: Bool) -> String {
        content(text: escapingText ? Entities.escape : { $0 }) { child in
            let attributes = child.attributes.map { " \($0.name)=\"\(Entities.escape($0.value))\"" }.joined()
            let end = ["br", "hr", "img"].contains(child.name) ? "" : "</\(child.name)>"
            return "<\(child.name)\(attributes)>\(child.innerHTML(escapingText: escapingText))\(end)"
        }
    }

    private var untrimmedText: String { content(text: { $0 }, element: { $0.untrimmedText }) }

    private func content(text: (String) -> String, element: (Element) -> String) -> String {
        if children.isEmpty { return text(ownText) }
        var (result, rest, offset) = ("", Array(ownText.utf8)[...], 0)
        for child in children {
            result += text(String(decoding: rest.prefix(child.offsetInParent - offset), as: UTF8.self))
            result += element(child)
            (rest, offset) = (rest.dropFirst(child.offsetInParent - offset), child.offsetInParent)
        }
        return result + text(String(decoding: rest, as: UTF8.self))
    }
}
