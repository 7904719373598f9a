import SatchelBase

/// An element. Names are in lower case and carry their namespace's usual prefix, whatever the document called it.
package struct Element: Sendable {
    let tree: XMLTree
    let index: Int

    /// Reads a whole XML document in any common encoding, repairing it if need be. Its DTD is never looked at.
    package static func parse(_ bytes: [UInt8]) throws(FeedError) -> Element {
        let text = TextDecoding.utf8(from: bytes)
        var scanner = MarkupScanner(text[...])
        while let token = scanner.next() {
            if case .start = token { return try XMLReader.read(text[scanner.tokenSource.startIndex...]) }
        }
        throw .malformed(Message("it is not XML"))
    }

    package var name: String { tree[node.name] }

    /// An attribute's trimmed value; nil if it is missing or blank.
    package subscript(attribute: String) -> String? {
        for index in node.attributes where tree.matches(tree.attributes[index].name, attribute) {
            return Self.trimmed(tree.values, tree.attributes[index].value)
        }
        return nil
    }

    package var children: [Element] { childIndices.map(element) }
    var hasChildren: Bool { node.end > index + 1 }

    package func child(_ name: String) -> Element? {
        childIndices.first { tree.matches(tree.nodes[$0].name, name) }.map(element)
    }

    package func children(_ name: String, or other: String = "") -> [Element] {
        var found: [Element] = []
        for index in childIndices
        where tree.matches(tree.nodes[index].name, name) || tree.matches(tree.nodes[index].name, other) {
            found.append(element(index))
        }
        return found
    }

    /// The elements at any depth below it that have this name, with any prefix, in document order.
    package func descendants(_ localName: String) -> [Element] {
        (index + 1..<node.end).lazy.map(element).filter { $0.name == localName || $0.name.hasSuffix(":" + localName) }
    }

    /// All the text inside, trimmed; nil if there is none.
    package var text: String? { Self.trimmed(tree.text, node.text) }

    /// The text of the first child with this name that has any.
    package func text(of name: String) -> String? {
        for index in childIndices where tree.matches(tree.nodes[index].name, name) {
            if let text = element(index).text { return text }
        }
        return nil
    }

    /// What is inside, as markup. In RSS the text is HTML already; in XHTML it needs escaping.
    func innerHTML(escapingText: Bool) -> String {
        var (html, offset) = ("", node.text.lowerBound)
        func addText(upTo end: Int) {
            let text = Self.string(tree.text, offset..<end)
            html += escapingText ? Entities.escape(text) : text
        }
        for child in children {
            addText(upTo: child.node.text.lowerBound)
            let attributes = tree.attributes[child.node.attributes].map {
                " \(tree[$0.name])=\"\(Entities.escape(Self.string(tree.values, $0.value)))\""
            }
            let end = ["br", "hr", "img"].contains(child.name) ? "" : "</\(child.name)>"
            html += "<\(child.name)\(attributes.joined())>\(child.innerHTML(escapingText: escapingText))\(end)"
            offset = child.node.text.upperBound
        }
        addText(upTo: node.text.upperBound)
        return html
    }

    private var node: XMLTree.Node { tree.nodes[index] }

    private var childIndices: ChildIndices { ChildIndices(nodes: tree.nodes, index: index + 1, end: node.end) }

    private func element(_ index: Int) -> Element { Element(tree: tree, index: index) }

    private static func trimmed(_ bytes: [UInt8], _ range: Range<Int>) -> String? {
        var (start, end) = (range.lowerBound, range.upperBound)
        while start < end, bytes[start] <= 0x20 { start += 1 }
        while start < end, bytes[end - 1] <= 0x20 { end -= 1 }
        return string(bytes, start..<end).trimmed.nonEmpty
    }

    private static func string(_ bytes: [UInt8], _ range: Range<Int>) -> String {
        bytes.withUnsafeBufferPointer { bytes in
            let part = UnsafeBufferPointer(rebasing: bytes[range])
            // libxml2 has checked the text. Checking long notes again would take a tenth of a feed's time.
            guard part.count > 1000, #available(macOS 26, iOS 26, *) else {
                return String(decoding: part, as: UTF8.self)
            }
            return String(copying: UTF8Span(unchecked: part.span))
        }
    }
}

private struct ChildIndices: Sequence, IteratorProtocol {
    let nodes: [XMLTree.Node]
    var index: Int
    let end: Int

    mutating func next() -> Int? {
        index < end ? exchange(&index, with: nodes[index].end) : nil
    }
}
