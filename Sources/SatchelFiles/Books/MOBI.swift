import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel

/// A Kindle book: MOBI, AZW or AZW3. It is a Palm database, whose first record describes the book.
struct MOBI: TextlessBookFile {
    /// The types of the entries in the `EXTH` block that Satchel reads.
    private enum Field: Int {
        case author = 100
        case summary = 103
        case subject = 105
        case date = 106
        case cover = 201
        case title = 503
        case language = 524
    }

    private static let recordLimit = 8 << 20

    let format: BookFormat

    private let file: FileHandle
    /// Where each record starts, and then where the file ends.
    private let bounds: [Int]
    private var header: [UInt8] = []

    /// - Parameter claimed: The format that its name gives.
    init(_ file: FileHandle, claimed: BookFormat?) throws {
        self.file = file
        format = claimed.flatMap { $0 == .azw3 || $0 == .azw ? $0 : nil } ?? .mobi
        let size = Int(try file.seekToEnd())
        let count = try Self.read(76..<78, of: file).number(at: 0, length: 2)
        let table = try Self.read(78..<78 + count * 8, of: file)
        bounds = (0..<count).map { table.number(at: $0 * 8) } + [size]
        guard table.count == count * 8, zip(bounds, bounds.dropFirst()).allSatisfy(<=) else { throw BookError.cutOff }
        guard let first = try record(0) else { throw BookError.cutOff }
        header = first
        guard header.number(at: 12, length: 2) == 0 else { throw BookError.locked }
    }

    func metadata() -> BookMetadata {
        let fields = fields
        let texts = { (field: Field) in (fields[field] ?? []).map(text) }
        let lines = { (field: Field) in texts(field).compactMap { Entities.decode($0).asLine } }
        let fullName = text(header.dropFirst(header.number(at: 84)).prefix(header.number(at: 88)))
        return BookMetadata(
            title: lines(.title).first ?? fullName.asLine, authors: lines(.author), subjects: lines(.subject),
            language: lines(.language).first, summary: texts(.summary).first, hasCover: coverRecord != nil,
            year: BookMetadata.year(in: lines(.date).first))
    }

    func cover() throws -> [UInt8]? {
        try coverRecord.flatMap(record)
    }

    /// It is counted from the first record that holds a picture.
    private var coverRecord: Int? {
        let index = fields[.cover]?.first.map { header.number(at: 108) + Array($0).number(at: 0) }
        return index.flatMap { $0 < bounds.count - 1 ? $0 : nil }
    }

    private var fields: [Field: [ArraySlice<UInt8>]] {
        let start = 16 + header.number(at: 20)
        guard header.dropFirst(start).starts(with: "EXTH".utf8) else { return [:] }
        var fields: [Field: [ArraySlice<UInt8>]] = [:]
        var offset = start + 12
        for _ in 0..<header.number(at: start + 8) {
            let length = header.number(at: offset + 4)
            guard length >= 8, offset + length <= header.count else { break }
            if let field = Field(rawValue: header.number(at: offset)) {
                fields[field, default: []].append(header[offset + 8..<offset + length])
            }
            offset += length
        }
        return fields
    }

    private func text(_ bytes: ArraySlice<UInt8>) -> String {
        let charset = header.number(at: 28) == 1252 ? "windows-1252" : "utf-8"
        return String(decoding: TextDecoding.utf8(from: Array(bytes), charset: charset), as: UTF8.self)
    }

    private func record(_ index: Int) throws -> [UInt8]? {
        guard index + 1 < bounds.count else { return nil }
        return try Self.read((bounds[index]..<bounds[index + 1]).prefix(Self.recordLimit), of: file)
    }

    private static func read(_ range: Range<Int>, of file: FileHandle) throws -> [UInt8] {
        try file.seek(toOffset: UInt64(range.lowerBound))
        return Array(try file.read(upToCount: range.count) ?? Data())
    }
}

extension [UInt8] {
    /// Big-endian. It is 0 past the end.
    fileprivate func number(at offset: Int, length: Int = 4) -> Int {
        dropFirst(offset).prefix(length).reduce(0) { $0 << 8 | Int($1) }
    }
}
