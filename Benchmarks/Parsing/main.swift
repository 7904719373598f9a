import CXML
import Foundation
import SatchelFormats

// usage: ParsingBenchmark satchel|libxml2 FILE
// Prints how many items it read, and the median of the seconds that several readings took.

/// The floor: libxml2's push parser with callbacks that keep nothing.
func countItems(in bytes: [UInt8]) -> Int {
    var handler = xmlSAXHandler()
    handler.initialized = XML_SAX2_MAGIC
    handler.startElementNs = { count, name, _, _, _, _, _, _, _ in
        if xmlStrEqual(name, "item") == 1 { count?.assumingMemoryBound(to: Int.self).pointee += 1 }
    }
    handler.endElementNs = { _, _, _, _ in }
    handler.characters = { _, _, _ in }
    handler.cdataBlock = handler.characters
    var count = 0
    withUnsafeMutablePointer(to: &count) { count in
        let parser = xmlCreatePushParserCtxt(&handler, count, nil, 0, nil)
        defer { xmlFreeParserCtxt(parser) }
        for start in stride(from: 0, to: bytes.count, by: 64 << 10) {
            bytes[start...].prefix(64 << 10).withUnsafeBytes { chunk in
                _ = xmlParseChunk(parser, chunk.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(chunk.count), 0)
            }
        }
    }
    return count
}

let (parser, bytes) = (CommandLine.arguments[1], Array(try Data(contentsOf: URL(filePath: CommandLine.arguments[2]))))
var count = 0
let times = try (0..<21).map { _ in
    try ContinuousClock().measure {
        count = parser == "libxml2" ? countItems(in: bytes) : try FeedDocument(bytes).feed().entries.count
    }
}
print(count, times.sorted()[times.count / 2] / .seconds(1))
