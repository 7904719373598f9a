/// A binary format, recognised by its first bytes.
package enum FileFormat: String, CaseIterable, Sendable {
    case mp3, aac, m4a, mp4, mov, ogg, opus, flac, wav, webm
    case jpeg, png, gif, webp, avif
    case pdf, zip, gzip
    case mobi, djvu, rtf, rar, sevenZip = "7z", sqlite

    /// Needs the first 40 bytes, and for a MOBI file 68.
    package init?(recognizing bytes: [UInt8]) {
        func has(_ text: String, at offset: Int = 0) -> Bool { bytes.dropFirst(offset).starts(with: text.utf8) }
        switch true {
        // Its first bytes are its title, which may look like anything.
        case has("BOOKMOBI", at: 60): self = .mobi
        case has("ID3"): self = .mp3
        case has("ftypM4A", at: 4), has("ftypM4B", at: 4): self = .m4a
        case has("ftypavif", at: 4): self = .avif
        case has("ftypqt", at: 4): self = .mov
        case has("ftyp", at: 4): self = .mp4
        case has("OggS"): self = has("OpusHead", at: 28) ? .opus : .ogg
        case has("fLaC"): self = .flac
        case has("RIFF") && has("WAVE", at: 8): self = .wav
        case has("RIFF") && has("WEBP", at: 8): self = .webp
        case has("GIF8"): self = .gif
        case has("%PDF-"): self = .pdf
        case has("PK\u{3}\u{4}"): self = .zip
        case has("AT&TFORM"): self = .djvu
        case has(#"{\rtf"#): self = .rtf
        case has("Rar!\u{1A}"): self = .rar
        case has("SQLite format 3"): self = .sqlite
        case bytes.starts(with: [0x37, 0x7A, 0xBC, 0xAF]): self = .sevenZip
        case bytes.starts(with: [0x1A, 0x45, 0xDF, 0xA3]): self = .webm
        case bytes.starts(with: [0xFF, 0xD8, 0xFF]): self = .jpeg
        case bytes.starts(with: [0x89, 0x50, 0x4E, 0x47]): self = .png
        case bytes.starts(with: [0x1F, 0x8B]): self = .gzip
        // An MPEG frame starts with eleven set bits; FF FE is the UTF-16 byte-order mark.
        case bytes.count > 1 && bytes[0] == 0xFF && bytes[1] & 0xF6 == 0xF0: self = .aac
        case bytes.count > 1 && bytes[0] == 0xFF && bytes[1] & 0xE6 == 0xE2: self = .mp3
        default: return nil
        }
    }

    package var mediaType: String {
        switch self {
        case .mp3: "audio/mpeg"
        case .m4a: "audio/mp4"
        case .opus: "audio/ogg"
        case .aac, .ogg, .flac, .wav: "audio/\(rawValue)"
        case .mp4, .webm: "video/\(rawValue)"
        case .mov: "video/quicktime"
        case .jpeg, .png, .gif, .webp, .avif: "image/\(rawValue)"
        case .pdf, .zip, .gzip, .rtf: "application/\(rawValue)"
        case .mobi, .djvu, .rar, .sevenZip, .sqlite: "application/octet-stream"
        }
    }

    package var isImage: Bool { mediaType.hasPrefix("image/") }
    package var isPlayable: Bool { mediaType.hasPrefix("audio/") || mediaType.hasPrefix("video/") }

    /// As an error names it, such as `an image`.
    package var name: Message {
        if isPlayable { return Message("an audio or video file") }
        if isImage { return Message("an image") }
        return Message("a {format} file", ["format": rawValue.uppercased()])
    }
}
