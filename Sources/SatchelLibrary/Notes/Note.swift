import Foundation
import SatchelBase
import SatchelModel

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
    /// The title in its book's contents that it comes under. Only `Notes.withHeadings` fills it in.
    package internal(set) var heading: String?

    /// Orders one item's notes as they are read or heard.
    var sortKey: (Double, Int, Int, String) { (content.seconds ?? -1, content.section ?? -1, content.offset ?? 0, id) }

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
