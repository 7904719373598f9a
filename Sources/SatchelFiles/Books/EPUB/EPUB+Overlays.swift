import SatchelBase
import SatchelFormats

/// Media overlays: the recording that goes with each piece of a chapter.
extension EPUB {
    package struct Clip: Equatable, Encodable, Sendable {
        /// The `id` of what is read. Nil for the whole document.
        package let anchor: String?
        /// Nil if the reader is to speak the text itself.
        package let audioURL: String?
        package let startSeconds: Double
        /// Nil for the end of the recording.
        package let endSeconds: Double?
    }

    private static let clockUnits: KeyValuePairs = ["ms": 0.001, "min": 60, "h": 3600, "s": 1.0]

    /// In the order in which they are played. None if the section has no overlay.
    package func clips(of section: Int, at addresses: Addresses) throws -> [Clip] {
        guard let part = overlayPart(of: section) else { return [] }
        let document = shownPart(for: spine[section]).path
        let pairs = try Self.xml(part.path, in: archive)?.descendants("par") ?? []
        return pairs.compactMap { pair in
            // One overlay may serve several documents.
            guard let text = pair.descendants("text").first?["src"], local(text, from: part.path) == document else {
                return nil
            }
            let audio = pair.descendants("audio").first
            return Clip(
                anchor: WebAddress(text).fragment?.percentDecoded,
                audioURL: audio?["src"].flatMap { resourceAddress(of: $0, from: part.path, addresses) },
                startSeconds: audio?["clipbegin"].flatMap(Self.seconds(ofClockValue:)) ?? 0,
                endSeconds: audio?["clipend"].flatMap(Self.seconds(ofClockValue:)))
        }
    }

    func overlayPart(of section: Int) -> Part? {
        guard spine.indices.contains(section), let id = shownPart(for: spine[section]).overlay else { return nil }
        return partsByID[id].flatMap { archive.contains($0.path) ? $0 : nil }
    }

    /// SMIL writes a time as `1:02:03.5`, `02:03.5`, `3.5`, or with a unit, as in `250ms`.
    private static func seconds(ofClockValue text: String) -> Double? {
        let unit = clockUnits.first { text.hasSuffix($0.key) }
        let fields = text.dropLast(unit?.key.count ?? 0).split(separator: ":").map { Double($0) ?? .nan }
        let seconds = fields.reduce(0) { $0 * 60 + $1 } * (unit?.value ?? 1)
        return seconds.isFinite && seconds >= 0 ? seconds : nil
    }
}
