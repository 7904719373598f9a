import SatchelBase
import SatchelFiles
import SatchelModel

/// An episode's second file, with shorter silences or even voices. The server makes it in the background.
extension Playback {
    /// Nil if nobody has asked for it.
    package func rendition(of id: String, with effects: SoundEffects) async throws -> RenditionState? {
        try await library.items(of: user).read { reader in
            try RenditionStore(db: reader.db, folder: library.folder).state(of: effects, of: reader.key(of: id))
        }
    }

    /// Downloads the original first if it must. Asking again changes nothing.
    ///
    /// - Parameter retrying: Whether one that has failed is tried again.
    package func requestRendition(of id: String, with effects: SoundEffects, retrying: Bool = false) async throws
        -> RenditionState
    {
        let item = try await library.items(of: user).read { try $0.item($0.key(of: id)) }
        guard item.kind == .episode else { throw LibraryError.wrongKind(item.kind) }
        switch try await rendition(of: id, with: effects) {
        case .failed where retrying, nil: break
        case let state?: return state
        }
        guard FFmpeg.isInstalled else { throw SoundError.notInstalled }
        guard item.mediaType?.hasPrefix("video/") != true else { throw SoundError.isVideo }
        if item.file == nil { _ = try await library.downloads(of: user).enqueue(id) }
        try await library.database.write { db in
            let key = try ItemReader(db: db, user: user, folder: library.folder).key(of: id)
            try RenditionStore(db: db, folder: library.folder).request(
                effects, of: key, for: user.id, now: library.now())
        }
        return .waiting
    }

    package func file(of id: String, with effects: SoundEffects) async throws -> LocalMedia {
        guard case .ready(let path, _)? = try await rendition(of: id, with: effects) else {
            throw LibraryError.notFound(Message("this rendition has not been made"))
        }
        return LocalMedia(path: path, mediaType: "audio/mp4")
    }

    /// The effects that the user's preferences ask for, with the reason, if the episode has to play without them.
    package func failedRendition(of id: String) async throws -> (effects: SoundEffects, error: ErrorRecord)? {
        try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            let item = try reader.item(key, isBrief: true)
            let show = try item.parent.map { try reader.key(of: $0, evenIfRemoved: true) }
            let effects = try PreferenceStore(db: reader.db, userID: user.id).effective(for: show).effects
            // A download that has failed says so itself.
            guard !effects.isEmpty, item.file != nil,
                case .failed(let error)? = try RenditionStore(db: reader.db, folder: library.folder).state(
                    of: effects, of: key)
            else { return nil }
            return (effects, error)
        }
    }
}
