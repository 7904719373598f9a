import SatchelBase

/// Why some bytes could not be read as a feed or a list of subscriptions.
package enum FeedError: CodedError, Equatable {
    /// What a document can have too many of.
    package enum Part: Sendable {
        case elements, names, pages, places
    }

    case empty
    case webPage
    /// The bytes are something else; the message is the whole sentence.
    case notAFeed(Message)
    case binary(FileFormat)
    case otherXML(root: String)
    case otherJSON
    case tarArchive
    case unknownText
    case noWaypoints
    case cutOff
    case malformed(Message)
    /// It is larger than this many bytes once it is decompressed.
    case expandsTooFar(limit: Int)
    case nestedTooDeeply(limit: Int)
    case tooMany(Part, limit: Int)

    package var errorCode: ErrorCode {
        switch self {
        case .empty, .webPage, .notAFeed, .binary, .otherXML, .otherJSON, .tarArchive, .unknownText, .noWaypoints:
            .unknownFormat
        case .cutOff, .malformed: .damagedFile
        case .expandsTooFar, .nestedTooDeeply, .tooMany: .limitExceeded
        }
    }

    /// What the bytes look like, such as `a web page`, if their fault is to be of no format that is read.
    package var appearance: Message? {
        switch self {
        case .empty: Message("an empty file")
        case .webPage: Message("a web page (HTML)")
        case .binary(let format): format.name
        case .otherXML(let root): Message("an XML document of <{name}>", ["name": root.prefix(40)])
        case .otherJSON: Message("JSON from some other program")
        case .unknownText:
            Message("plain text, or a table with no headings that Satchel knows, such as name,latitude,longitude")
        case .notAFeed, .tarArchive, .noWaypoints, .cutOff, .malformed, .expandsTooFar, .nestedTooDeeply, .tooMany: nil
        }
    }

    package var message: Message {
        switch self {
        case .empty: Message("it is empty, not a feed")
        case .webPage: Message("this is a web page (HTML), not a feed")
        case .notAFeed(let message): message
        case .binary(let format): Message("this is {format}, not a feed", ["format": format.name])
        case .otherXML(let root): Message("this is an XML document of <{name}>, not a feed", ["name": root.prefix(40)])
        case .otherJSON: Message("this is some other JSON, not a feed")
        case .unknownText:
            Message(
                "this is plain text or an unknown format, not a feed; "
                    + "a CSV file of places needs a header row, such as name,latitude,longitude")
        case .tarArchive: Message("this is a TAR or TGZ archive; export it as a ZIP file, or add the files in it")
        case .noWaypoints: Message("this GPX file has no waypoints, and its tracks and routes are not places")
        case .cutOff: Message("it is cut off: the document is incomplete and ends in the middle")
        case .malformed(let reason): Message("it is damaged beyond repair ({reason})", ["reason": reason])
        case .expandsTooFar(let limit):
            Message("it is too large once it is decompressed (the limit is {limit} MiB)", ["limit": limit >> 20])
        case .nestedTooDeeply(let limit):
            Message("its elements are nested too deeply (the limit is {limit} levels)", ["limit": limit])
        case .tooMany(.elements, let limit):
            Message("it has too many elements (the limit is {limit})", ["limit": limit])
        case .tooMany(.names, let limit):
            Message("it has too many different names (the limit is {limit})", ["limit": limit])
        case .tooMany(.pages, let limit): Message("it has too many pages (the limit is {limit})", ["limit": limit])
        case .tooMany(.places, let limit): Message("it has too many places (the limit is {limit})", ["limit": limit])
        }
    }
}
