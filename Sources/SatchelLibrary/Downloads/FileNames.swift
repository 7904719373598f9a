import SatchelBase
import SatchelModel

/// Names that read well in a file manager and are safe on Linux, macOS, Windows and memory cards.
enum FileNames {
    private static let byteLimit = 255

    /// `Podcasts/Night Garden [b7k2m]/2024-03-01 Moths [b7k2mq4xz].mp3`
    static func path(for item: LibraryItem, extension fileExtension: String) -> String {
        let suffix = " [\(item.id)].\(fileExtension)"
        switch item.kind.traits.file ?? .media {
        case .image:
            return "Photos/" + name(item.creators.joined() + " - " + item.title, suffix: suffix)
        case .book:
            return "Books/" + name(item.title, suffix: suffix)
        case .media:
            let date = item.published.map { Readable.day($0) + " " } ?? ""
            let folder = name(item.parentTitle ?? "", suffix: " [\(item.parent ?? "")]")
            return "Podcasts/\(folder)/\(name(date + item.title, suffix: suffix))"
        }
    }

    /// Apart from the downloads, so that a music player that is pointed at those lists each episode once.
    static func renditionPath(of id: String, effects: SoundEffects) -> String {
        "cache/renditions/\(id) \(effects.name).m4a"
    }

    static func conversionPath(of id: String, variant: String) -> String {
        "cache/conversions/\(id) \(variant).epub"
    }

    static func uploadPath(title: String, extension fileExtension: String) -> String {
        "Uploads/" + name(title, suffix: " [\(String(UInt64.random(in: 0..<1 << 40), radix: 36))].\(fileExtension)")
    }

    /// What `uploadPath` was given.
    static func title(ofUpload path: String) -> String {
        File.name(of: path).withoutFileExtension.replacing(/\ \[[0-9a-z]+\]$/, with: "")
    }

    private static func name(_ title: String, suffix: String) -> String {
        let words = title.unicodeScalars.split { scalar in
            #"/\:*?"<>|"#.unicodeScalars.contains(scalar) || scalar.properties.isWhitespace
                || scalar.properties.generalCategory == .control || scalar.properties.isBidiControl
        }
        // A leading dot would hide the file, and a leading dash would read as an option.
        let clean = words.map { String($0) }.joined(separator: " ").unicodeScalars.drop {
            ". -".unicodeScalars.contains($0)
        }
        var room = byteLimit - suffix.utf8.count
        let fitting = String(clean).prefix { character in
            room -= character.utf8.count
            return room >= 0
        }
        return (fitting.trimmed.nonEmpty ?? "Untitled") + suffix
    }
}
