import SatchelBase
import SatchelModel

extension [Transcript] {
    /// Those with times come first.
    private static let formatPreference = ["vtt", "srt", "subrip", "json", "html"]

    /// Those in the show's language, in the order to try them. If there is none in it, the translations.
    ///
    /// - Parameter language: The feed's, such as `en-US`. A transcript that names none is in that one.
    func suiting(language: String?) -> [Transcript] {
        let primary = { (tag: String) in tag.trimmed.lowercased().prefix(while: \.isLetter) }
        let own = filter { $0.language.map(primary) == nil || $0.language.map(primary) == language.map(primary) }
        return (own.nonEmpty ?? self).sorted { Self.rank(of: $0) < Self.rank(of: $1) }
    }

    private static func rank(of file: Transcript) -> Int {
        formatPreference.firstIndex { (file.type ?? file.url).lowercased().contains($0) } ?? .max
    }
}
