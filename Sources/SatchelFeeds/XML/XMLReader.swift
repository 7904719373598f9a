import CXML
import SatchelKit

/// Builds a tree with libxml2's push parser.
///
/// Its recovery mode silently drops text, so a document that fails is repaired and parsed again from the start.
package final class XMLReader {
    package static let depthLimit = 256
    package static let elementLimit = 1_000_000
    package static let nameLimit = 10_000

    private static let initialization: Void = xmlInitParser()
    private static let chunkSize = 64 << 10

    /// libxml2 interns names, so their addresses identify them.
    private struct NameKey: Hashable {
        var local, prefix, namespace: UnsafePointer<xmlChar>?
    }

    private let isRepaired: Bool
    private var parser: xmlParserCtxtPtr?
    private var openElements: [(element: Element, textStart: Int)] = []
    /// The text of all open elements, outermost first.
    private var text: [UInt8] = []
    private var names: [NameKey: String] = [:]
    private var plainNamespace: String?
    private var elementCount = 0
    private var needsRepair = false
    private var outcome: Result<Element, FeedError>?

    private init(isRepaired: Bool) {
        self.isRepaired = isRepaired
    }

    /// - Parameter bytes: UTF-8 that starts at the root element. With no DTD in sight, no entity can expand.
    package static func read(_ bytes: ArraySlice<UInt8>) throws(FeedError) -> Element {
        // Even a limit is judged after repair, because unclosed tags look like deep nesting.
        if !mayHaveCrowdedTag(bytes), case .success(let root)? = XMLReader(isRepaired: false).parse(bytes) {
            return root
        }
        guard let outcome = XMLReader(isRepaired: true).parse(try XMLRepair.wellFormed(bytes)[...]) else {
            throw .malformed("it is not well-formed XML")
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
    private func parse(_ bytes: ArraySlice<UInt8>) -> Result<Element, FeedError>? {
        Self.initialization
        var handler = Self.handler()
        parser = xmlCreatePushParserCtxt(&handler, Unmanaged.passUnretained(self).toOpaque(), nil, 0, nil)
        defer { xmlFreeParserCtxt(parser) }
        // Without NOENT, `&amp;` in an attribute arrives as `&#38;`.
        xmlCtxtUseOptions(parser, Int32(XML_PARSE_NOENT.rawValue | XML_PARSE_NONET.rawValue | XML_PARSE_HUGE.rawValue))
        var rest = bytes
        while outcome == nil, !needsRepair, !rest.isEmpty, parser?.pointee.wellFormed == 1 {
            let chunk = rest.prefix(Self.chunkSize)
            rest = rest.dropFirst(chunk.count)
            chunk.withUnsafeBytes { chunk in
                let start = chunk.baseAddress?.assumingMemoryBound(to: CChar.self)
                _ = xmlParseChunk(parser, start, Int32(chunk.count), rest.isEmpty ? 1 : 0)
            }
        }
        return needsRepair ? nil : outcome
    }

    private static func handler() -> xmlSAXHandler {
        var handler = xmlSAXHandler()
        handler.initialized = XML_SAX2_MAGIC
        handler.startElementNs = { context, local, prefix, namespace, _, _, attributeCount, _, attributes in
            XMLReader.from(context)?.open(
                NameKey(local: local, prefix: prefix, namespace: namespace),
                attributes: UnsafeBufferPointer(start: attributes, count: Int(attributeCount) * 5))
        }
        handler.endElementNs = { context, _, _, _ in XMLReader.from(context)?.close() }
        handler.characters = { context, bytes, count in
            XMLReader.from(context)?.text.append(contentsOf: UnsafeBufferPointer(start: bytes, count: Int(count)))
        }
        handler.cdataBlock = handler.characters
        handler.ignorableWhitespace = handler.characters
        satchel_silence_errors(&handler)
        return handler
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> XMLReader? {
        context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func finish(_ result: Result<Element, FeedError>) {
        outcome = outcome ?? result
        xmlStopParser(parser)
    }

    /// Each attribute is five pointers: local name, prefix, namespace, and the two ends of its value.
    private func open(_ key: NameKey, attributes: UnsafeBufferPointer<UnsafePointer<xmlChar>?>) {
        elementCount += 1
        guard attributes.count <= MarkupScanner.attributeLimit * 5 else { return needsRepair = true }
        guard openElements.count < Self.depthLimit else {
            return finish(.failure(.nestedTooDeeply(limit: Self.depthLimit)))
        }
        guard elementCount <= Self.elementLimit else {
            return finish(.failure(.tooMany("elements", limit: Self.elementLimit)))
        }
        guard names.count <= Self.nameLimit else {
            return finish(.failure(.tooMany("different names", limit: Self.nameLimit)))
        }
        if openElements.isEmpty { plainNamespace = key.namespace.map { String(cString: $0) } }

        let pairs = stride(from: 0, to: attributes.count, by: 5).compactMap { index -> (name: String, value: String)? in
            guard let start = attributes[index + 3], let end = attributes[index + 4] else { return nil }
            let value = String(decoding: UnsafeBufferPointer(start: start, count: end - start), as: UTF8.self)
            return (name(NameKey(local: attributes[index], prefix: attributes[index + 1])), value)
        }
        let element = Element(name: name(key), attributes: pairs)
        if let parent = openElements.last {
            element.offsetInParent = text.count - parent.textStart
            parent.element.children.append(element)
        }
        openElements.append((element, text.count))
    }

    private func close() {
        guard let (element, textStart) = openElements.popLast() else { return }
        if !isRepaired, MarkupScanner.swallowsAnEntry(text[textStart...]) { needsRepair = true }
        element.ownText = String(decoding: text[textStart...], as: UTF8.self)
        text.removeLast(text.count - textStart)
        if openElements.isEmpty { finish(.success(element)) }
    }

    private func name(_ key: NameKey) -> String {
        if let name = names[key] { return name }
        let string = { (pointer: UnsafePointer<xmlChar>?) in pointer.map { String(cString: $0) } }
        let name = Namespaces.name(
            local: string(key.local) ?? "", prefix: string(key.prefix), namespace: string(key.namespace),
            plainNamespace: plainNamespace)
        names[key] = name
        return name
    }
}
