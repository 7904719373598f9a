/// A whole document in a few flat arrays, so that an element costs no allocation and only what is read becomes a string.
final class XMLTree: Sendable {
    struct Name {
        /// In `names`.
        let index: Int32
        /// In bytes. Reading a feed is mostly comparing names, and this settles nearly every comparison.
        let length: Int32
    }

    /// Its children follow it, in document order.
    struct Node {
        let name: Name
        /// The index just past its last descendant.
        var end = 0
        /// In `text`, with that of its descendants.
        var text: Range<Int>
        let attributes: Range<Int>
    }

    struct Attribute {
        let name: Name
        /// In `values`.
        let value: Range<Int>
    }

    let nodes: [Node]
    let attributes: [Attribute]
    let names: [String]
    let text: [UInt8]
    let values: [UInt8]

    init(nodes: [Node], attributes: [Attribute], names: [String], text: [UInt8], values: [UInt8]) {
        (self.nodes, self.attributes, self.names, self.text, self.values) = (nodes, attributes, names, text, values)
    }

    subscript(name: Name) -> String { names[Int(name.index)] }

    @inline(__always)
    func matches(_ name: Name, _ other: String) -> Bool {
        name.length == other.utf8.count && self[name] == other
    }
}
