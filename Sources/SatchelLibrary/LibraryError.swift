import SatchelBase
import SatchelFormats
import SatchelKit
import SatchelModel

/// Why an action on the library failed. Descriptions are for people and hold no secrets.
package enum LibraryError: Error, CustomStringConvertible, Sendable {
    case newerLibrary(path: String, found: Int, supported: Int)
    case noSuchUser(String)
    case noSuchItem(String)
    /// Something other than a user or an item is missing; the text says what.
    case notFound(String)
    /// A value that a person or client supplied makes no sense; the text says which and why.
    case invalid(String)
    /// The user may see the thing, but not do this to it.
    case forbidden(String)
    /// A change makes no sense for an item of this kind.
    case wrongKind(Item.Kind)
    case unreadable(WebAddress, FeedError)
    case askedToWait(WebAddress, Duration)
    case noFeedAdvertised(WebAddress)
    case unknownAtApple(WebAddress)
    case noPublicFeed(title: String)
    case noFeedAtYouTube(WebAddress)
    case localFileNotAllowed(WebAddress)
    case notDownloadable(title: String, kind: Item.Kind)
    /// What arrived in place of the audio, described as in `a web page`.
    case notMedia(WebAddress, String)
    case diskFull(path: String, needed: Int?, free: Int)

    package var description: String {
        switch self {
        case .newerLibrary(let path, let found, let supported):
            "\(path): this library was written by a newer version of Satchel (format \(found); this one reads up to "
                + "\(supported)). It was left untouched; upgrade Satchel to open it"
        case .noSuchUser(let name): "there is no user named \"\(name)\""
        case .noSuchItem(let id): "no item with the id \"\(id)\" was found in the library"
        case .invalid(let reason), .notFound(let reason), .forbidden(let reason): reason
        case .wrongKind(let kind): "this change does not apply to an item of the kind \(kind.rawValue)"
        case .unreadable(let address, let error): "\(address.displayName): \(error)"
        case .askedToWait(let address, let wait):
            "\(address.displayName): not checked, because its server is limiting requests (HTTP 429 or 503) and asked "
                + "to try later, in \(Readable.span(wait)); a forced refresh asks anyway"
        case .noFeedAdvertised(let address):
            "\(address.displayName): this is a web page (HTML), not a feed, and it advertises none"
        case .unknownAtApple(let address): "\(address.displayName): the show was not found at Apple Podcasts"
        case .noFeedAtYouTube(let address):
            "\(address.displayName): this YouTube link does not hold the id of a channel or playlist, or of a video to add"
        case .noPublicFeed(let title):
            "\"\(title)\" has no feed at Apple Podcasts, so it cannot be subscribed to; its own site may list one"
        case .localFileNotAllowed(let address):
            "\(address.displayName): only a feed named on the command line may refer to a local file"
        case .notDownloadable(let title, let kind):
            "\"\(title)\" has no file to download" + (kind == .video ? "; YouTube's terms allow only watching" : "")
        case .notMedia(let address, let what):
            "\(address.displayName): this is \(what), not the audio, video, photo or book"
        case .diskFull(let path, let needed, let free):
            "\(path): not enough disk space (\(needed.map { "\(Readable.bytes($0)) needed, " } ?? "")"
                + "\(Readable.bytes(free)) free, of which SATCHEL_DISK_RESERVE_MB is kept spare); the download stays queued"
        }
    }
}

/// One thing that went wrong in a batch whose other parts went on.
package struct Failure: CustomStringConvertible, Sendable {
    /// The show or episode that it concerns, if that is known.
    package let title: String?
    package let error: any Error
    /// What became of it, such as `kept for a later try`.
    package var outcome: String?

    package init(title: String? = nil, _ error: any Error, outcome: String? = nil) {
        self.title = title
        self.error = error
        self.outcome = outcome
    }

    package var description: String {
        (title.map { "\($0): " } ?? "") + "\(error)" + (outcome.map { " (\($0))" } ?? "")
    }
}
