import Foundation
import SatchelBase

/// A long stretch of a document that looks like text. Most of a feed is such notes, which libxml2 takes a character
/// at a time, so their plain part is copied past it.
struct LongText {
    private static let shortest = 256
    private static let characterDataStart = Array("<![CDATA[".utf8)
    private static let usualReferences: [(StaticString, Unicode.Scalar)] = [
        ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&quot;", "\""), ("&apos;", "'"), ("&#39;", "'"),
    ]

    let bytes: ArraySlice<UInt8>
    let isCharacterData: Bool

    /// The first that follows a tag. Only the parser can tell whether it really is text, and not in a comment, say.
    init?(in document: ArraySlice<UInt8>) {
        var next = document.firstIndex(ofByte: "<")
        while let tag = next {
            let rest = document[(tag + 1)...]
            if rest.first == UInt8(ascii: "!"), document[tag...].starts(with: Self.characterDataStart) {
                let content = document[(tag + Self.characterDataStart.count)...]
                guard let end = content.index(after: "]]>") else { return nil }
                if end - content.startIndex > Self.shortest {
                    (bytes, isCharacterData) = (content[..<(end - 3)], true)
                    return
                }
                next = document[end...].firstIndex(ofByte: "<")
            } else {
                next = rest.firstIndex(ofByte: "<")
                if let next, next - tag > Self.shortest, let tagEnd = rest[..<next].firstIndex(ofByte: ">"),
                    next - tagEnd > Self.shortest, rest[tagEnd..<next].index(after: "]]>") == nil
                {
                    (bytes, isCharacterData) = (rest[(tagEnd + 1)..<next], false)
                    return
                }
            }
        }
        return nil
    }

    /// Appends as much as needs no judgement, and returns the index of what is left for the parser.
    func copyPlainPart(to text: inout [UInt8]) -> Int {
        let plain = bytes.prefix(bytes.withUnsafeBytes(Self.plainLength))
        let start = text.count
        text += plain
        guard !isCharacterData else { return plain.endIndex }
        let (read, written) = text.withUnsafeMutableBytes {
            Self.decodeReferences(in: UnsafeMutableRawBufferPointer(rebasing: $0[start...]))
        }
        text.removeLast(plain.count - written)
        return plain.startIndex + read
    }

    /// Up to a control character, which XML forbids or rewrites, or one that may be U+FFFE or U+FFFF.
    private static func plainLength(of bytes: UnsafeRawBufferPointer) -> Int {
        let ones: UInt64 = 0x0101_0101_0101_0101
        let hasByteBelow = { (limit: UInt64, word: UInt64) in (word &- limit &* ones) & ~word & (0x80 &* ones) != 0 }
        func isPlain(at index: Int) -> Bool {
            let byte = bytes[index]
            guard byte >= 0x20 else { return byte == "\n" || byte == "\t" }
            return byte != 0xEF || bytes[index...].dropFirst().first != 0xBF
        }
        var length = 0
        while length < bytes.count {
            if length + 8 <= bytes.count, case let word = bytes.loadUnaligned(fromByteOffset: length, as: UInt64.self),
                !hasByteBelow(0x20, word), !hasByteBelow(1, word ^ (0xEF &* ones))
            {
                length += 8
            } else if isPlain(at: length) {
                length += 1
            } else {
                break
            }
        }
        return length
    }

    /// In place, up to the first reference that is not one of the usual ones.
    private static func decodeReferences(in text: UnsafeMutableRawBufferPointer) -> (read: Int, written: Int) {
        guard let base = text.baseAddress else { return (0, 0) }
        var (read, written) = (0, 0)
        while true {
            let end = memchr(base + read, Int32(UInt8(ascii: "&")), text.count - read).map { $0 - base } ?? text.count
            memmove(base + written, base + read, end - read)
            (read, written) = (end, written + end - read)
            guard
                let (reference, character) = usualReferences.first(where: { reference, _ in
                    reference.withUTF8Buffer { text[read...].starts(with: $0) }
                })
            else { return (read, written) }
            text[written] = UInt8(ascii: character)
            (read, written) = (read + reference.utf8CodeUnitCount, written + 1)
        }
    }
}
