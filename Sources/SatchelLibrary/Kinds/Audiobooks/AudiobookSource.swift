import Foundation
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// What is known of an audiobook apart from its recordings. It is stored, for when their tags are read.
struct AudiobookSource: Codable, Sendable {
    private static let textLimit = 1 << 20

    /// See `AudiobookName.metadata(at:)`.
    let location: String
    /// The paths of files beside it.
    var cover: String?
    var description: String?
    var narrators: String?
    var package: String?
    var audiobookshelf: String?
    var subtitles: [String]?

    /// By which an audiobook is known after a move: the sizes of its files, and a few kilobytes from the middle of the
    /// largest. This call blocks.
    static func fingerprint(of files: [(path: String, size: Int)]) throws -> String {
        var digest = Digest()
        for size in files.map(\.size).sorted() { digest.add(String(size)) }
        if let largest = files.max(by: { $0.size < $1.size }) {
            digest.add(bytes: try File(largest.path).read(upTo: 8192, at: largest.size / 2))
        }
        return "sound:\(digest.value)"
    }

    /// The files beside it beat its tags, and those its folders' names. This call blocks.
    func record(tags: BookMetadata = .empty, parts: [BookDetails.Part]) throws -> ItemRecord {
        let metadata = sidecars.falling(backOn: tags.falling(backOn: AudiobookName.metadata(at: location)))
        var item = Item(kind: .audiobook, metadata, fallbackTitle: location, parts: parts)
        let durations = parts.compactMap(\.durationSeconds)
        item.durationSeconds = durations.isEmpty ? nil : Int(exactly: durations.reduce(0, +).rounded())
        return try ItemRecord(item, notes: metadata.summary)
    }

    /// One that cannot be read says nothing, and the book still plays.
    private var sidecars: BookMetadata {
        var texts = BookMetadata.empty
        texts.summary = description.flatMap(Self.text).map(Entities.escape)
        let firstLine = narrators.flatMap(Self.text)?.split(whereSeparator: \.isNewline).first
        texts.narrators = firstLine.map { AudiobookName.people(in: String($0)) } ?? []
        texts.hasCover = cover != nil
        let described = package.flatMap { try? CalibreEntry(packageAt: $0).metadata }
        return (edits?.metadata ?? .empty).falling(backOn: described?.falling(backOn: texts) ?? texts)
    }

    /// Those that were made in Audiobookshelf. Reading them blocks.
    var edits: AudiobookshelfMetadata? {
        audiobookshelf.flatMap(Self.text).flatMap {
            try? JSONDecoder().decode(AudiobookshelfMetadata.self, from: Data($0.utf8))
        }
    }

    private static func text(at path: String) -> String? {
        guard let bytes = try? File(path).read(upTo: textLimit) else { return nil }
        return String(decoding: TextDecoding.utf8(from: bytes), as: UTF8.self).trimmed.nonEmpty
    }
}
