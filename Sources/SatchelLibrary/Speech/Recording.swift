import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// The files of an episode or an audiobook on this computer, as one timeline.
struct Recording: Sendable {
    struct Part: Sendable {
        let path: String
        let start: Double
        let end: Double
    }

    let parts: [Part]
    /// Differs when the sound does, as an episode's may at each download.
    let version: String
    /// Two letters, if it is known.
    let language: String?

    var seconds: Double { parts.last?.end ?? 0 }

    /// Nil if it has no file, or one is missing.
    init?(of key: ItemKey, for user: User, in library: Library) async throws {
        let (item, files, feedLanguage) = try await library.items(of: user).read { reader in
            (
                try reader.item(key),
                try FileStore(db: reader.db, viewer: user).files(of: key).withoutRepeats(of: \.part),
                try MediaOrigin(of: key, in: reader.db).language
            )
        }
        let found = files.compactMap { $0.locate(in: library.folder) }
        guard !found.isEmpty, found.count == files.count else { return nil }
        guard FFmpeg.isInstalled else { throw SoundError.notInstalled }
        // An audiobook's own lengths are the ones that the player adds up.
        let known = item.book?.parts?.map(\.durationSeconds) ?? []
        var parts: [Part] = []
        for (index, file) in found.enumerated() {
            var length = known.dropFirst(index).first ?? nil
            if length == nil { length = try await blocking { try SoundFile(path: file.path).seconds } }
            let start = parts.last?.end ?? 0
            parts.append(Part(path: file.path, start: start, end: start + (length ?? 0)))
        }
        self.parts = parts
        version = String(Digest.of(Array(found.map { "\($0.size) " }.joined().utf8)))
        let tag = (item.book?.language ?? feedLanguage)?.prefix(while: \.isLetter).lowercased()
        language = tag.flatMap { Locale.LanguageCode($0).identifier(.alpha2) }
    }

    /// The part that a moment is in; the last for any moment after the end.
    func part(at time: Double) -> Part {
        parts.first { time < $0.end } ?? parts[parts.count - 1]
    }

    /// It ends early where its part does.
    func clip(from start: Double, length: Double) async throws -> SoundClip {
        let part = part(at: start)
        return try await SoundClip(of: part.path, from: start - part.start, length: length)
    }
}
