import CXML
import Foundation
import SatchelBase

/// Turns text in any common encoding, declared rightly or wrongly, into valid UTF-8.
package enum TextDecoding {
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: String)] = [
        ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
        ([0xFE, 0xFF], "UTF-16BE"),
    ]

    /// Names that publishers use for a wider encoding than the one that they stand for.
    private static let supersets = [
        "gb2312": "GB18030", "gbk": "GB18030", "shift_jis": "CP932", "shift-jis": "CP932", "x-sjis": "CP932",
        "euc-kr": "CP949", "ks_c_5601-1987": "CP949", "iso-8859-9": "CP1254", "tis-620": "CP874",
        "iso-8859-8-i": "ISO-8859-8", "x-cp1250": "CP1250", "x-cp1251": "CP1251", "x-gbk": "GB18030",
        "x-mac-roman": "MACINTOSH",
    ]

    private static let western: Set = [
        "iso-8859-1", "iso8859-1", "latin1", "latin-1", "us-ascii", "windows-1252", "cp1252",
    ]

    /// What windows-1252 puts at 0x80 to 0x9F.
    private static let windowsPunctuation = Array(
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    package static func utf8(from bytes: [UInt8], charset: String? = nil) -> [UInt8] {
        if let (encoding, markLength) = wideEncoding(of: bytes) {
            return convert(bytes.dropFirst(markLength), from: encoding) ?? []
        }
        var body = bytes[...]
        while body.starts(with: [0xEF, 0xBB, 0xBF]) { body = body.dropFirst(3) }
        let label = [declaredEncoding(of: body), charset].compactMap { $0?.lowercased() }.first { !$0.hasPrefix("utf") }
        // Other encodings are almost never valid UTF-8 by accident, so valid bytes outrank the label.
        if label?.hasPrefix("iso-2022") != true, isValidUTF8(body) {
            return body.count == bytes.count ? bytes : Array(body)
        }
        guard let label else { return mendingStrayBytes(body) }
        if western.contains(label) {
            // If most of the other bytes form UTF-8 sequences, mending hardly lengthens the text and the label is wrong.
            let mended = mendingStrayBytes(body)
            if (mended.count - body.count) * 2 < body.count(where: { $0 >= 0x80 }) { return mended }
            return Array(String(String.UnicodeScalarView(body.map(windows1252))).utf8)
        }
        return convert(body, from: supersets[label] ?? label) ?? mendingStrayBytes(body)
    }

    static func windows1252(_ byte: UInt8) -> Unicode.Scalar {
        (0x80..<0xA0).contains(byte) ? windowsPunctuation[Int(byte) - 0x80] : Unicode.Scalar(byte)
    }

    private static func isValidUTF8(_ bytes: ArraySlice<UInt8>) -> Bool {
        bytes.withUnsafeBytes { bytes in
            var index = 0
            while index < bytes.count {
                // Most of a feed is ASCII, which can be passed eight bytes at a time.
                if index + 8 <= bytes.count,
                    bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self) & 0x8080_8080_8080_8080 == 0
                {
                    index += 8
                } else if let length = sequenceLength(at: bytes[index...]) {
                    index += length
                } else {
                    return false
                }
            }
            return true
        }
    }

    /// The length of the valid UTF-8 sequence that the bytes start with, if they do.
    private static func sequenceLength(at bytes: some Collection<UInt8>) -> Int? {
        var (iterator, parser) = (bytes.makeIterator(), UTF8.ForwardParser())
        return if case .valid(let sequence) = parser.parseScalar(from: &iterator) { sequence.count } else { nil }
    }

    private static func wideEncoding(of bytes: [UInt8]) -> (String, markLength: Int)? {
        if let mark = byteOrderMarks.first(where: { bytes.starts(with: $0.bytes) }) {
            return (mark.encoding, mark.bytes.count)
        }
        switch bytes.prefix(4).map({ $0 == 0 }) {
        case [false, true, false, true]: return ("UTF-16LE", 0)
        case [true, false, true, false]: return ("UTF-16BE", 0)
        default: return nil
        }
    }

    private static func declaredEncoding(of bytes: ArraySlice<UInt8>) -> String? {
        let opening = bytes.prefix(2048)
        guard let start = opening.index(after: "<?xml"),
            let keyword = opening[start...].prefix(while: { $0 != ">" }).index(after: "encoding")
        else { return nil }
        let name = opening[keyword...].drop { !$0.isASCIIAlphanumeric }
            .prefix { $0.isASCIIAlphanumeric || $0 == "-" || $0 == "_" }
        return String(decoding: name, as: UTF8.self).nonEmpty
    }

    /// Keeps each valid UTF-8 sequence, and reads every other byte as windows-1252.
    private static func mendingStrayBytes(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(bytes.count + bytes.count / 8)
        var rest = bytes
        while let lead = rest.first {
            if let length = sequenceLength(at: rest) {
                output += rest.prefix(length)
                rest = rest.dropFirst(length)
            } else {
                output += windows1252(lead).utf8
                rest = rest.dropFirst()
            }
        }
        return output
    }

    /// Nil if the encoding is unknown. A byte that it does not define becomes U+FFFD.
    private static func convert(_ bytes: ArraySlice<UInt8>, from encoding: String) -> [UInt8]? {
        guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else { return nil }
        defer { iconv_close(converter) }
        let unitLength = encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1
        var input = bytes.map { CChar(truncatingIfNeeded: $0) }
        var output: [UInt8] = []
        input.withUnsafeMutableBufferPointer { input in
            withUnsafeTemporaryAllocation(of: CChar.self, capacity: 64 << 10) { chunk in
                var (source, sourceLeft) = (input.baseAddress, input.count)
                while sourceLeft > 0 {
                    var (target, targetLeft) = (chunk.baseAddress, chunk.count)
                    let isUndefined =
                        iconv(converter, &source, &sourceLeft, &target, &targetLeft) == -1 && errno != E2BIG
                    output += UnsafeRawBufferPointer(start: chunk.baseAddress, count: chunk.count - targetLeft)
                    guard isUndefined else { continue }
                    output += "\u{FFFD}".utf8
                    let skipped = min(unitLength, sourceLeft)
                    (source, sourceLeft) = (source?.advanced(by: skipped), sourceLeft - skipped)
                }
            }
        }
        return output
    }
}
