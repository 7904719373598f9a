import CXML
import SatchelBase

/// Builds a tree with libxml2's push parser.
///
/// Its recovery mode silently drops text, so a document that fails is repaired and parsed again from the start.
package struct XMLReader: ~Copyable {
    package static let depthLimit = 256
    package static let elementLimit = 1_000_000
    package static let nameLimit = 10_000

    private static let initialization: Void = xmlInitParser()
    private static let chunkSize = 64 << 10

    /// libxml2 interns names, so their addresses identify them.
    private struct NameKey: Hashable {
        var local, prefix, namespace: UnsafePointer<xmlChar>?

        func hash(into hasher: inout Hasher) {
            hasher.combine(Int(bitPattern: local) &+ Int(bitPattern: prefix) &* 31 &+ Int(bitPattern: namespace) &* 961)
        }
    }

    private let isRepaired: Bool
    private var parser: xmlParserCtxtPtr?
    private var nodes: [XMLTree.Node] = []
    private var attributes: [XMLTree.Attribute] = []
    private var text: [UInt8] = []
    private var values: [UInt8] = []
    private var names: [String] = []
    private var knownNames: [NameKey: XMLTree.Name] = [:]
    /// Outermost first.
    private var openNodes: [Int] = []
    private var plainNamespace: String?
    private var checkedLength = 0
    private var needsRepair = false
    private var outcome: Result<Element, FeedError>?

    private init(isRepaired: Bool) {
        self.isRepaired = isRepaired
    }

    /// - Parameter bytes: UTF-8 that starts at the root element. With no DTD in sight, no entity can expand.
    package static func read(_ bytes: ArraySlice<UInt8>) throws(FeedError) -> Element {
        // Even a limit is judged after repair, because unclosed tags look like deep nesting.
        if !mayHaveCrowdedTag(bytes), case .success(let root)? = parse(bytes, isRepaired: false) {
            return root
        }
        guard let outcome = parse(try XMLRepair.wellFormed(bytes)[...], isRepaired: true) else {
            throw .malformed(Message("it is not well-formed XML"))
        }
        return try outcome.get()
    }

    /// libxml2 takes quadratic time over the attributes of one tag. Repair caps their number.
    private static func mayHaveCrowdedTag(_ bytes: ArraySlice<UInt8>) -> Bool {
        let window = 8192
        var equalsSinceTag = 0
        return stride(from: bytes.startIndex, to: bytes.endIndex - window, by: window).contains { start in
            let stretch = bytes[start..<start + window]
            equalsSinceTag = stretch.firstIndex(ofByte: "<") == nil ? equalsSinceTag + stretch.count { $0 == "=" } : 0
            return equalsSinceTag > 2000
        }
    }

    /// Nil if the bytes are not well formed. Whatever follows the root element is ignored.
    private static func parse(_ bytes: ArraySlice<UInt8>, isRepaired: Bool) -> Result<Element, FeedError>? {
        initialization
        var reader = XMLReader(isRepaired: isRepaired)
        var handler = handler()
        reader.text.reserveCapacity(bytes.count)
        withUnsafeMutablePointer(to: &reader) { reader in
            let parser = xmlCreatePushParserCtxt(&handler, reader, nil, 0, nil)
            defer { xmlFreeParserCtxt(parser) }
            reader.pointee.parser = parser
            // Without NOENT, `&amp;` in an attribute arrives as `&#38;`.
            xmlCtxtUseOptions(
                parser, Int32(XML_PARSE_NOENT.rawValue | XML_PARSE_NONET.rawValue | XML_PARSE_HUGE.rawValue))
            push(bytes, to: reader)
            if reader.pointee.isReading { xmlParseChunk(parser, nil, 0, 1) }
        }
        return reader.needsRepair ? nil : reader.outcome
    }

    private var isReading: Bool { outcome == nil && !needsRepair && parser?.pointee.wellFormed == 1 }

    /// The reader is passed by address, because the parser's callbacks change it.
    private static func push(_ bytes: ArraySlice<UInt8>, to reader: UnsafeMutablePointer<XMLReader>) {
        for start in stride(from: bytes.startIndex, to: bytes.endIndex, by: chunkSize) where reader.pointee.isReading {
            bytes[start...].prefix(chunkSize).withUnsafeBytes { chunk in
                let start = chunk.baseAddress?.assumingMemoryBound(to: CChar.self)
                _ = xmlParseChunk(reader.pointee.parser, start, Int32(chunk.count), 0)
            }
        }
    }

    private static func handler() -> xmlSAXHandler {
        var handler = xmlSAXHandler()
        handler.initialized = XML_SAX2_MAGIC
        handler.startElementNs = { context, local, prefix, namespace, _, _, attributeCount, _, attributes in
            XMLReader.from(context)?.pointee.open(
                NameKey(local: local, prefix: prefix, namespace: namespace),
                attributes: UnsafeBufferPointer(start: attributes, count: Int(attributeCount) * 5))
        }
        handler.endElementNs = { context, _, _, _ in XMLReader.from(context)?.pointee.close() }
        handler.characters = { context, bytes, count in
            XMLReader.from(context)?.pointee.text.append(
                contentsOf: UnsafeBufferPointer(start: bytes, count: Int(count)))
        }
        handler.cdataBlock = handler.characters
        handler.ignorableWhitespace = handler.characters
        satchel_silence_errors(&handler)
        return handler
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> UnsafeMutablePointer<XMLReader>? {
        context?.assumingMemoryBound(to: XMLReader.self)
    }

    private mutating func finish(_ result: Result<Element, FeedError>) {
        outcome = outcome ?? result
        xmlStopParser(parser)
    }

    /// Each attribute is five pointers: local name, prefix, namespace, and the two ends of its value.
    private mutating func open(_ key: NameKey, attributes given: UnsafeBufferPointer<UnsafePointer<xmlChar>?>) {
        checkText()
        guard given.count <= MarkupScanner.attributeLimit * 5 else { return needsRepair = true }
        guard openNodes.count < Self.depthLimit else {
            return finish(.failure(.nestedTooDeeply(limit: Self.depthLimit)))
        }
        guard nodes.count < Self.elementLimit else {
            return finish(.failure(.tooMany(.elements, limit: Self.elementLimit)))
        }
        guard names.count <= Self.nameLimit else {
            return finish(.failure(.tooMany(.names, limit: Self.nameLimit)))
        }
        if openNodes.isEmpty { plainNamespace = key.namespace.map { String(cString: $0) } }

        let first = attributes.count
        for index in stride(from: 0, to: given.count, by: 5) {
            guard let start = given[index + 3], let end = given[index + 4] else { continue }
            values.append(contentsOf: UnsafeBufferPointer(start: start, count: end - start))
            let name = name(NameKey(local: given[index], prefix: given[index + 1]))
            attributes.append(XMLTree.Attribute(name: name, value: values.count - (end - start)..<values.count))
        }
        openNodes.append(nodes.count)
        nodes.append(XMLTree.Node(name: name(key), text: text.count..<text.count, attributes: first..<attributes.count))
    }

    private mutating func close() {
        checkText()
        guard let index = openNodes.popLast() else { return }
        (nodes[index].end, nodes[index].text) = (nodes.count, nodes[index].text.lowerBound..<text.count)
        guard openNodes.isEmpty else { return }
        let tree = XMLTree(nodes: nodes, attributes: attributes, names: names, text: text, values: values)
        finish(.success(Element(tree: tree, index: 0)))
    }

    /// Character data that has lost its end is well formed, and has to be told by what it holds.
    private mutating func checkText() {
        let start = exchange(&checkedLength, with: text.count)
        if !isRepaired, text.count - start > "</item>[CDATA[".utf8.count, MarkupScanner.swallowsAnEntry(text[start...])
        {
            needsRepair = true
        }
    }

    private mutating func name(_ key: NameKey) -> XMLTree.Name {
        if let name = knownNames[key] { return name }
        let string = { (pointer: UnsafePointer<xmlChar>?) in pointer.map { String(cString: $0) } }
        let spelling = Namespaces.name(
            local: string(key.local) ?? "", prefix: string(key.prefix), namespace: string(key.namespace),
            plainNamespace: plainNamespace)
        let name = XMLTree.Name(index: Int32(clamping: names.count), length: Int32(clamping: spelling.utf8.count))
        names.append(spelling)
        knownNames[key] = name
        return name
    }
}
