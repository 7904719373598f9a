import SatchelBase
import SatchelFormats
import SatchelKit
import SatchelModel

/// Why an action on the library failed.
package enum LibraryError: CodedError {
    case newerLibrary(path: String, found: Int, supported: Int)
    case noSuchUser(String)
    case noSuchItem(String)
    /// Something other than a user or an item is missing; the message says what.
    case notFound(Message)
    /// A value that a person or client supplied makes no sense; the message says which and why.
    case invalid(Message, code: ErrorCode = .invalidValue)
    /// The user may see the thing, but not do this to it.
    case forbidden(Message)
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
    case notMedia(WebAddress, Message)
    case diskFull(path: String, needed: Int?, free: Int)

    package var errorCode: ErrorCode {
        switch self {
        case .newerLibrary: .newerFormat
        case .noSuchUser: .noSuchUser
        case .noSuchItem: .noSuchItem
        case .notFound: .notFound
        case .invalid(_, let code): code
        case .forbidden: .forbidden
        case .wrongKind: .wrongKind
        case .unreadable(_, let error): error.errorCode
        case .askedToWait: .askedToWait
        case .noFeedAdvertised, .unknownAtApple, .noPublicFeed, .noFeedAtYouTube: .noFeed
        case .localFileNotAllowed: .invalidAddress
        case .notDownloadable: .notDownloadable
        case .notMedia: .notMedia
        case .diskFull: .storageFull
        }
    }

    package var message: Message {
        switch self {
        case .newerLibrary(let path, let found, let supported):
            Message(
                "this library was written by a newer version of Satchel (format {found}; this one reads up to "
                    + "{supported}). It was left untouched; upgrade Satchel to open it",
                ["found": found, "supported": supported]
            ).about(path)
        case .noSuchUser(let name):
            Message("there is no user named \"{name}\"", ["name": name])
        case .noSuchItem(let id):
            Message("no item with the id \"{id}\" was found in the library", ["id": id])
        case .invalid(let message, _), .notFound(let message), .forbidden(let message):
            message
        case .wrongKind(let kind):
            Message("this change does not apply to an item of the kind {kind}", ["kind": kind.rawValue])
        case .unreadable(let address, let error):
            error.message.about(address)
        case .askedToWait(let address, let wait):
            Message(
                "not checked, because its server is limiting requests (HTTP 429 or 503) and asked "
                    + "to try later, in {duration}; a forced refresh asks anyway",
                ["duration": wait]
            ).about(address)
        case .noFeedAdvertised(let address):
            Message("this is a web page (HTML), not a feed, and it advertises none").about(address)
        case .unknownAtApple(let address):
            Message("the show was not found at Apple Podcasts").about(address)
        case .noFeedAtYouTube(let address):
            Message("this YouTube link does not hold the id of a channel or playlist, or of a video to add")
                .about(address)
        case .noPublicFeed(let title):
            Message(
                "\"{title}\" has no feed at Apple Podcasts, so it cannot be subscribed to; its own site may list one",
                ["title": title])
        case .localFileNotAllowed(let address):
            Message("only a feed named on the command line may refer to a local file").about(address)
        case .notDownloadable(let title, .video):
            Message("\"{title}\" has no file to download; YouTube's terms allow only watching", ["title": title])
        case .notDownloadable(let title, _):
            Message("\"{title}\" has no file to download", ["title": title])
        case .notMedia(let address, let format):
            Message("this is {format}, not the audio, video, photo or book", ["format": format]).about(address)
        case .diskFull(let path, let needed?, let free):
            Message(
                "not enough disk space ({needed} needed, {free} free, of which SATCHEL_DISK_RESERVE_MB is kept spare); "
                    + "the download stays queued",
                ["needed": Readable.bytes(needed), "free": Readable.bytes(free)]
            ).about(path)
        case .diskFull(let path, nil, let free):
            Message(
                "not enough disk space ({free} free, of which SATCHEL_DISK_RESERVE_MB is kept spare); "
                    + "the download stays queued",
                ["free": Readable.bytes(free)]
            ).about(path)
        }
    }
}

/// One thing that went wrong in a batch whose other parts went on.
package struct Failure: CustomStringConvertible, Sendable {
    /// The show or episode that it concerns, if that is known.
    package let title: String?
    package let error: any Error
    /// What became of it, such as `kept for a later try`.
    package var outcome: Message?

    package init(title: String? = nil, _ error: any Error, outcome: Message? = nil) {
        self.title = title
        self.error = error
        self.outcome = outcome
    }

    package var errorCode: ErrorCode { ErrorRecord(error).errorCode }

    package var message: Message {
        var message = ErrorRecord(error).message
        if let title { message = message.about(title) }
        guard let outcome else { return message }
        return Message("{reason} ({outcome})", ["reason": message, "outcome": outcome])
    }

    package var description: String { message.description }
}

extension LibraryError {
    static func notDownloaded(title: String) -> LibraryError {
        .notFound(Message("\"{title}\" has not been downloaded", ["title": title]))
    }
}
