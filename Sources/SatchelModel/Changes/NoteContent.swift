import SatchelBase

/// What a change says that a note now is. A highlight is a note with a `quote` and no text, and a bookmark one
/// with `seconds`, or with a `section` alone.
package struct NoteContent: Equatable, Codable, Sendable {
    package enum Color: String, CaseIterable, Codable, Sendable {
        case yellow, green, blue, pink
    }

    private static let textLimit = 100_000

    package var text: String?
    package var quote: String?
    /// Of its highlight. Without one it is yellow.
    package var color: Color?
    /// Where it is tied to; see `BookLocation`.
    package var section: Int?
    package var offset: Int?
    package var format: BookFormat?
    /// The moment of a recording that it is tied to.
    package var seconds: Double?
    /// The id of a picture.
    package var picture: String?
    package var latitude: Double?
    package var longitude: Double?
    /// The `versions` that the writer had seen. Without it, all earlier ones.
    package var replaces: [String]?

    package init(text: String? = nil, picture: String? = nil) {
        self.text = text
        self.picture = picture
    }

    package var words: String { [text, quote].compactMap { $0 }.joined(separator: "\n") }

    /// What its item's kind must be capable of.
    var needs: KindTraits.Capabilities {
        var needs: KindTraits.Capabilities = []
        if section != nil || offset != nil { needs.insert(.reading) }
        if seconds != nil { needs.insert(.playing) }
        return needs
    }

    package func validated() throws -> NoteContent {
        guard words.utf8.count <= Self.textLimit else {
            throw InvalidField(Message("a note takes at most {limit} bytes", ["limit": Self.textLimit]))
        }
        guard (latitude == nil) == (longitude == nil), abs(latitude ?? 0) <= 90, abs(longitude ?? 0) <= 180 else {
            throw InvalidField(Message("latitude is from -90 to 90, and longitude from -180 to 180"))
        }
        _ = try BookLocation(section: section ?? 0, offset: offset).validated()
        _ = try seconds.map(Action.checked)
        _ = try picture.map(PictureID.checked)
        return self
    }
}
