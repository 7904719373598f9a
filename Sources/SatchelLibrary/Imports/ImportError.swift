import SatchelBase
import SatchelFormats

/// Why nothing could be taken from a file.
enum ImportError: CodedError {
    /// What it looks like, such as `an image`.
    case unknownFile(Message)
    case spreadsheet
    case nothingToAdd
    case damaged(reason: String)
    case tooLarge(limit: Int)
    case tooSlow(limit: Duration)

    /// Someone who adds a file did not mean it as a feed, so "not a feed" would tell them nothing.
    static func explaining(_ error: FeedError) -> any CodedError {
        error.appearance.map(unknownFile) ?? error
    }

    /// Runs what reads an address as a feed, and explains its refusal of a local file in the same way.
    static func explainingFile<Value>(at address: WebAddress, _ read: () async throws -> Value) async throws -> Value {
        do {
            return try await read()
        } catch LibraryError.unreadable(address, let error) where address.filePath != nil {
            throw explaining(error).about(address)
        } catch LibraryError.noFeedAdvertised(address) where address.filePath != nil {
            throw explaining(.webPage).about(address)
        }
    }

    var errorCode: ErrorCode {
        switch self {
        case .unknownFile, .spreadsheet, .nothingToAdd: .unknownFormat
        case .damaged: .damagedFile
        case .tooLarge, .tooSlow: .limitExceeded
        }
    }

    var message: Message {
        switch self {
        case .unknownFile(let appearance):
            Message(
                "this looks like {appearance}. Satchel takes books (EPUB, PDF, MOBI, AZW3, FB2, CBZ), audiobooks, "
                    + "lists of shows and channels (OPML, NewPipe, FreeTube), places (GPX, KML, GeoJSON, CSV, Swarm), "
                    + "Google Takeout's ZIP, and exports of Overcast, AntennaPod, Audiobookshelf and Satchel",
                ["appearance": appearance])
        case .spreadsheet:
            Message("this looks like a spreadsheet; Satchel takes its places once it is saved as CSV")
        case .nothingToAdd:
            Message("nothing was added, because it holds no show, channel, book or place")
        case .damaged(let reason):
            Message("it is damaged ({reason}), so nothing was changed; export it again", ["reason": reason.prefix(200)])
        case .tooLarge(let limit):
            Message("it is too large (the limit is {limit} MiB)", ["limit": limit >> 20])
        case .tooSlow(let limit):
            Message("it takes too long to read (the limit is {duration}), so nothing was changed", ["duration": limit])
        }
    }
}
