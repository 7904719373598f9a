import Foundation

/// A Kindle book of two records: its header, and its cover.
package func mobi(title: String = "Knots", author: String = "Ben Ito", isLocked: Bool = false) -> [UInt8] {
    func number(_ value: Int, length: Int = 4) -> [UInt8] {
        (0..<length).reversed().map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
    }
    let fields = [(100, Array(author.utf8)), (503, Array(title.utf8)), (201, number(0))]
    var header = [UInt8](repeating: 0, count: 16 + 232)
    let values = [
        (12, number(isLocked ? 2 : 0, length: 2)), (16, Array("MOBI".utf8)), (20, number(232)), (28, number(65001)),
        (108, number(1)),
    ]
    for (offset, bytes) in values { header.replaceSubrange(offset..<offset + bytes.count, with: bytes) }
    header += Array("EXTH".utf8) + number(0) + number(fields.count)
    for (type, bytes) in fields { header += number(type) + number(bytes.count + 8) + bytes }

    var file = [UInt8](repeating: 0, count: 60) + Array("BOOKMOBI".utf8) + [UInt8](repeating: 0, count: 8)
    file += number(2, length: 2)
    for start in [94, 94 + header.count] { file += number(start) + number(0) }
    return file + header + image()
}

/// A CBZ. Each page is a picture filled with its index among the names.
package func comic(pages: [String] = ["1.png", "2.png"], info: String? = nil) -> [UInt8] {
    let pictures = pages.enumerated().map { ZipEntry($1, image(filledWith: UInt8($0))) }
    return archive(of: pictures + (info.map { [ZipEntry("ComicInfo.xml", "<ComicInfo>\($0)</ComicInfo>".utf8)] } ?? []))
}

/// A WAV file that ffprobe can read.
///
/// - Parameter tags: By their names in a RIFF file: `IPRD` is the album, `IART` the artist and `IPRT` the track.
package func wave(seconds: Int, level: UInt8 = 128, tags: [String: String] = [:]) -> [UInt8] {
    func number(_ value: Int, length: Int = 4) -> [UInt8] {
        (0..<length).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
    }
    func chunk(_ name: String, _ bytes: [UInt8]) -> [UInt8] {
        Array(name.utf8) + number(bytes.count) + bytes + (bytes.count.isMultiple(of: 2) ? [] : [0])
    }
    let format = [
        number(1, length: 2), number(1, length: 2), number(8000), number(8000), number(1, length: 2),
        number(8, length: 2),
    ]
    let info = tags.sorted { $0.key < $1.key }.flatMap { chunk($0, Array($1.utf8) + [0]) }
    let chunks = [
        Array("WAVE".utf8), chunk("fmt ", Array(format.joined())), chunk("LIST", Array("INFO".utf8) + info),
        chunk("data", Array(repeating: level, count: seconds * 8000)),
    ]
    return chunk("RIFF", Array(chunks.joined()))
}
