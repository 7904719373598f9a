import SatchelBase
import SatchelFormats
import SatchelModel

/// Judges a download by its first bytes, because servers label error pages as audio.
enum MediaCheck {
    static let sampleLength = 1024

    /// What the bytes are if they are clearly not media, as in `a web page (HTML)`. Unknown binary data passes.
    static func objection(to sample: [UInt8], for content: KindTraits.FileContent = .media) -> Message? {
        if sample.isEmpty { return Message("an empty file") }
        if let format = FileFormat(recognizing: sample) {
            let fits =
                switch content {
                case .media: format.isPlayable
                case .image: format.isImage
                case .book: format == .pdf || format == .zip
                }
            return fits ? nil : format.name
        }
        let isWide = sample.starts(with: [0xFF, 0xFE]) || sample.starts(with: [0xFE, 0xFF])
        let text = isWide ? TextDecoding.utf8(from: sample) : sample
        if isWebPage(text) { return Message("a web page (HTML)") }
        guard text.count(where: { $0 < 0x20 && !$0.isASCIISpace }) <= 1, !isWide || text.count < sample.count else {
            return content == .book ? Message("an unknown kind of file") : nil
        }
        return sample.starts(with: "#EXTM3U".utf8) ? Message("a streaming playlist") : Message("a text message")
    }

    static func isWebPage(_ sample: [UInt8]) -> Bool {
        let opening = sample.drop { $0.isASCIISpace || [0xEF, 0xBB, 0xBF].contains($0) }.prefix(16).map(
            \.asciiLowercased)
        return ["<!doctype", "<html", "<head", "<body"].contains { opening.starts(with: $0.utf8) }
    }

    /// The content decides; the URL's extension helps where it is silent or, as with MP4, ambiguous.
    static func fileExtension(sample: [UInt8], item: Item) -> String {
        let claimed = WebAddress(item.mediaURL ?? "").pathExtension.flatMap {
            Enclosure.fileExtensions.contains($0) ? $0 : nil
        }
        switch FileFormat(recognizing: sample) {
        case .mp4?, .m4a?:
            if let claimed, ["m4a", "m4b", "m4v", "mp4"].contains(claimed) { return claimed }
            return item.mediaType?.hasPrefix("video") == true ? "mp4" : "m4a"
        // An ID3 tag may stand before AAC or FLAC too.
        case .mp3? where sample.starts(with: "ID3".utf8) && (claimed == "aac" || claimed == "flac"):
            return claimed ?? "mp3"
        case .jpeg?: return "jpg"
        case .zip?: return "epub"
        case let format?: return format.rawValue
        case nil: return claimed ?? (item.mediaType?.hasPrefix("video") == true ? "mp4" : "mp3")
        }
    }
}
