import Foundation
import SatchelBase
import SatchelModel

/// What a change says that a note now is. A highlight is a note with a `quote` and no text.
package struct NoteContent: Equatable, Codable, Sendable {
    private static let textLimit = 100_000

    package var text: String?
    package var quote: String?
    /// Where it is tied to; see `BookLocation`.
    package var section: Int?
    package var offset: Int?
    /// The id of a picture.
    package var picture: String?
    package var latitude: Double?
    package var longitude: Double?
    /// The `versions` that the writer had seen. Without it, all earlier ones.
    package var replaces: [String]?

    var words: String { [text, quote].compactMap { $0 }.joined(separator: "\n") }

    func validated() throws -> NoteContent {
        guard words.utf8.count <= Self.textLimit else {
            throw LibraryError.invalid("a note takes at most \(Self.textLimit) bytes")
        }
        guard (latitude == nil) == (longitude == nil), abs(latitude ?? 0) <= 90, abs(longitude ?? 0) <= 180 else {
            throw LibraryError.invalid("latitude is from -90 to 90, and longitude from -180 to 180")
        }
        _ = try (BookLocation(section: section ?? 0, offset: offset).validated(), picture.map(Pictures.checked))
        return self
    }
}

/// A note as it stands.
package struct Note: Encodable, Sendable {
    private enum CodingKeys: CodingKey {
        case id, item, at, versions, otherTexts
    }

    package let id: String
    package let item: String
    package let at: Date
    package let content: NoteContent
    /// The changes that no other has replaced. There are several when edits have collided.
    package let versions: [String]
    /// The texts of the edits that lost.
    package let otherTexts: [String]

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(id, forKey: .id)
        try fields.encode(item, forKey: .item)
        try fields.encode(at, forKey: .at)
        try fields.encode(versions, forKey: .versions)
        try fields.encodeIfPresent(otherTexts.nonEmpty, forKey: .otherTexts)
        try content.encode(to: encoder)
    }
}

extension BookLocation {
    func validated() throws -> BookLocation {
        guard [section, offset ?? 0].allSatisfy((0...Int(Int32.max)).contains), (0...1).contains(progress ?? 0) else {
            throw LibraryError.invalid("section and offset are from 0 up, and progress is from 0 to 1")
        }
        return self
    }
}
