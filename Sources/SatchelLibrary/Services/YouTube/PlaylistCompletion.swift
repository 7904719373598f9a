import SatchelFormats
import SatchelKit
import SatchelModel

extension FetchedFeed {
    /// A playlist's feed holds only so many, and a video that is added at the end never changes it.
    private static let playlistFeedLength = 15

    /// With the videos that only YouTube's API lists, if it is a playlist that fills its feed. Without a key, or if the
    /// API fails, it is marked as partial.
    ///
    /// - Parameter known: As stored. Listing costs two units of the quota for each 50 videos, so it is skipped while the
    ///   playlist's version, which takes the place of the feed's own validators, stays the same.
    func completingPlaylist(with service: VideoService?, unless known: Validators) async throws -> FetchedFeed {
        guard case .playlist(let id)? = YouTube.Link(address.text), feed.entries.count >= Self.playlistFeedLength
        else { return self }
        var result = self
        result.listsEverything = false
        result.validators = Validators()
        guard let service, service.missingKey == nil else { return result.markedAsPartial }
        do {
            let version = Validators(bodyDigest: Digest.of(Array(try await service.version(ofPlaylist: id).utf8)))
            if version != known {
                // The feed's own entries stay, since only they say which videos are Shorts.
                let inFeed = Set(feed.entries.map(\.item.guid))
                let rest = try await service.videos(inPlaylist: id).filter { !inFeed.contains($0.guid) }
                result.feed.entries += rest.map(Feed.Entry.init(described:))
                result.listsEverything = true
            }
            result.validators = version
            return result
        } catch let error where !(error is CancellationError) {
            result.pagingError = error
            return result.markedAsPartial
        }
    }

    private var markedAsPartial: FetchedFeed {
        var details = feed.item.show ?? ShowDetails()
        details.partial = true
        var result = self
        result.feed.item.details = .show(details)
        return result
    }
}
