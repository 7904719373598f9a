import CXML
import Foundation
import SatchelBase

/// Turns text into valid UTF-8, by the order of docs/feeds.md.
package enum TextDecoding {
    private static let byteOrderMarks: [(bytes: [UInt8], encoding: String)] = [
        ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"), ([0xFF, 0xFE], "UTF-16LE"),
        ([0xFE, 0xFF], "UTF-16BE"),
    ]

    /// Labels that iconv does not know, or knows as a narrower encoding than publishers mean by them.
    private static let iconvNames = [
        "iso-8859-1": "cp1252", "iso8859-1": "cp1252", "latin1": "cp1252", "latin-1": "cp1252", "us-ascii": "cp1252",
        "windows-1252": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "x-gbk": "gb18030", "shift_jis": "cp932",
        "shift-jis": "cp932", "x-sjis": "cp932", "euc-kr": "cp949", "ks_c_5601-1987": "cp949", "iso-8859-9": "cp1254",
        "tis-620": "cp874", "iso-8859-8-i": "iso-8859-8", "x-cp1250": "cp1250", "x-cp1251": "cp1251",
        "x-mac-roman": "macintosh",
    ]

    private static let windows1252Scalars = (UInt8.min...UInt8.max).map { byte in
        let scalar = convert([byte], from: "cp1252").flatMap {
            String(decoding: $0, as: UTF8.self).unicodeScalars.first
        }
        return scalar.flatMap { $0 == "\u{FFFD}" ? nil : $0 } ?? Unicode.Scalar(byte)
    }

    /// - Parameter charset: The encoding that the server named.
    package static func utf8(from bytes: [UInt8], charset: String? = nil) -> [UInt8] {
        if let (encoding, markLength) = wideEncoding(of: bytes) {
            return convert(bytes.dropFirst(markLength), from: encoding) ?? []
        }
        var body = bytes[...]
        while body.starts(with: [0xEF, 0xBB, 0xBF]) { body = body.dropFirst(3) }
        let encoding = legacyEncoding(declared: declaredEncoding(of: body), charset: charset)
        // Only ISO-2022, which has seven bits, is valid UTF-8 other than by rare accident.
        if encoding?.hasPrefix("iso-2022") != true, isValidUTF8(body) {
            return body.count == bytes.count ? bytes : Array(body)
        }
        return encoding.flatMap { convert(body, from: $0) } ?? mendingStrayBytes(body)
    }

    /// The five bytes that windows-1252 leaves undefined stand for themselves, as they do in browsers.
    static func windows1252(_ byte: UInt8) -> Unicode.Scalar { windows1252Scalars[Int(byte)] }

    private static func isValidUTF8(_ bytes: ArraySlice<UInt8>) -> Bool {
        (try? UTF8Span(validating: bytes.span).count) != nil
    }

    /// UTF-16 needs no mark, since every format that is read here starts with ASCII.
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

    /// iconv's name for the first label that is not one of Unicode's.
    private static func legacyEncoding(declared: String?, charset: String?) -> String? {
        let names = [declared, charset].compactMap { $0?.lowercased() }.map { iconvNames[$0] ?? $0 }
        // Many servers name Latin-1 for everything, so that does not outrank the document's own word.
        guard names != ["utf-8", "cp1252"] else { return nil }
        return names.first { !$0.hasPrefix("utf") }
    }

    /// The declaration is read as if it were a tag, because libxml2 reports no label that it cannot convert from.
    private static func declaredEncoding(of bytes: ArraySlice<UInt8>) -> String? {
        let opening = bytes.prefix(2048)
        guard let start = opening.index(after: "<?xml") else { return nil }
        let attributes = opening[start...].prefix { $0 != "?" && $0 != ">" && $0 < 0x80 }
        let declaration = try? XMLReader.read(ArraySlice("<declaration".utf8) + attributes + " />".utf8)
        return declaration?["encoding"]
    }

    /// Keeps each valid UTF-8 sequence, and reads every other byte as windows-1252.
    private static func mendingStrayBytes(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        var output: [UInt8] = []
        output.reserveCapacity(bytes.count + bytes.count / 8)
        var parser = UTF8.ForwardParser()
        var iterator = bytes.makeIterator()
        var rest = bytes
        while true {
            switch parser.parseScalar(from: &iterator) {
            case .valid(let sequence):
                output += sequence
                rest = rest.dropFirst(sequence.count)
            case .error(let length):
                for byte in rest.prefix(length) { output += windows1252(byte).utf8 }
                rest = rest.dropFirst(length)
            case .emptyInput:
                return output
            }
        }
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
                var source = input.baseAddress
                var sourceLeft = input.count
                while sourceLeft > 0 {
                    var target = chunk.baseAddress
                    var targetLeft = chunk.count
                    let result = iconv(converter, &source, &sourceLeft, &target, &targetLeft)
                    let isUndefined = result == -1 && errno != E2BIG
                    output += UnsafeRawBufferPointer(start: chunk.baseAddress, count: chunk.count - targetLeft)
                    guard isUndefined else { continue }
                    output += "\u{FFFD}".utf8
                    let skipped = min(unitLength, sourceLeft)
                    source = source?.advanced(by: skipped)
                    sourceLeft -= skipped
                }
            }
        }
        return output
    }
}
