import SatchelBase

/// A place in an EPUB as KOReader writes it, such as `/body/DocFragment[4]/body/div/p[2]/text().15`, down to the element.
package struct XPointer: Equatable, Sendable, CustomStringConvertible {
    package struct Step: Equatable, Sendable {
        let name: String
        /// Among the siblings that have its name, from 1.
        let number: Int
    }

    /// Among the items of the spine, from 0.
    package let spineIndex: Int
    /// From the document's `body`.
    package let steps: [Step]

    package init(spineIndex: Int, steps: [Step]) {
        self.spineIndex = spineIndex
        self.steps = steps
    }

    package init?(_ text: String) {
        let steps = text.split(separator: "/").map { step in
            step.wholeMatch(of: /([^\[.()]+)(?:\[([0-9]{1,9})\])?(?:\.[0-9]+)?/).map { match in
                Step(name: match.1.lowercased(), number: match.2.flatMap { Int($0) } ?? 1)
            }
        }
        let elements = steps.prefix { $0 != nil }.compactMap { $0 }
        guard let fragment = elements.dropFirst().first, fragment.name == "docfragment", fragment.number > 0 else {
            return nil
        }
        spineIndex = fragment.number - 1
        self.steps = Array(elements.dropFirst(3))
    }

    package var description: String {
        "/body/DocFragment[\(spineIndex + 1)]/body" + steps.map { "/\($0.name)[\($0.number)]" }.joined()
    }
}

/// The elements of a chapter's body in the order of their starts, each with the length of the text before it.
package struct ElementOutline {
    private struct Node {
        let name: String
        let parent: Int?
        let offset: Int
    }

    private static let paragraphs: Set = [
        "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "blockquote", "pre", "tr", "figure",
    ]

    private var nodes: [Node] = []

    /// Returns its index, by which its children name it.
    mutating func add(_ name: String, under parent: Int?, at offset: Int) -> Int {
        nodes.append(Node(name: name, parent: parent, offset: offset))
        return nodes.count - 1
    }

    /// Of the deepest element on the way that there is. A step that is not there is passed over, since KOReader wraps
    /// some text in elements of its own.
    package func offset(at steps: [XPointer.Step]) -> Int {
        var current: Int?
        for step in steps where step.number > 0 {
            current = children(of: current, named: step.name).dropFirst(step.number - 1).first ?? current
        }
        return current.map { nodes[$0].offset } ?? 0
    }

    /// To the last paragraph that starts at or before an offset.
    package func steps(toParagraphAt offset: Int) -> [XPointer.Step] {
        guard let found = nodes.lastIndex(where: { $0.offset <= offset && Self.paragraphs.contains($0.name) }) else {
            return []
        }
        return sequence(first: found) { nodes[$0].parent }.reversed().map { index in
            let node = nodes[index]
            return XPointer.Step(
                name: node.name, number: children(of: node.parent, named: node.name).count { $0 <= index })
        }
    }

    private func children(of parent: Int?, named name: String) -> [Int] {
        nodes.indices.filter { nodes[$0].parent == parent && nodes[$0].name == name }
    }
}
