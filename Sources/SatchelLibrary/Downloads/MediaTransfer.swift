import Foundation
import SatchelBase
import SatchelKit
import SatchelModel
import Synchronization

/// Fills a partial file with exactly the bytes of one version of a media file, resuming and retrying as needed.
struct MediaTransfer: Sendable {
    static let sizeLimit = 32 << 30

    /// Pauses before each further try that brought nothing new.
    private static let pauses: [Duration] = [.milliseconds(500), .seconds(1), .seconds(3)]
    private static let requestLimit = 1000

    let client: HTTPClient
    let backoff: HostBackoff
    let partial: PartialFile
    let address: WebAddress
    /// What the file must be.
    let content: KindTraits.FileContent
    let credentials: Credentials?
    /// The feed's figure, which is only a hint.
    let claimedLength: Int?
    let diskReserve: Int
    let idleTimeout: Duration
    let progress: @Sendable (_ received: Int, _ total: Int?) -> Void

    func run() async throws {
        if let path = address.filePath { return try await blocking { try copy(from: path) } }
        var pauses = Self.pauses[...]
        var (mayResume, furthest, hasStalled) = (true, partial.size, false)
        var doubtedSize: Int?
        for _ in 0..<Self.requestLimit {
            let version = mayResume && partial.size > 0 ? partial.version : nil
            if let version, version.length == partial.size { return }
            let resumed = version?.validator == nil ? nil : version
            do {
                let hasKnownEnd = try await request(resuming: resumed)
                let size = partial.size
                if partial.version?.length ?? size != size { throw FetchError(address, .cutOff) }
                // A body that ends when the connection closes may have been cut. The same size twice is believed.
                if hasKnownEnd || size >= claimedLength ?? 0 || size == doubtedSize { return }
                (doubtedSize, mayResume) = (size, false)
                guard pauses.popFirst() != nil else { throw FetchError(address, .cutOff) }
            } catch let error where resumed != nil && Self.blamesRange(error) {
                mayResume = false
            } catch is MediaReceiver.DoubtfulRange {
                throw FetchError(
                    address, .connection(Message("the server sent a different part of the file than was asked for")))
            } catch let error as FetchError where error.isTransient {
                let hasAdvanced = partial.size > furthest
                furthest = max(furthest, partial.size)
                if case .timedOut = error.cause, exchange(&hasStalled, with: true), !hasAdvanced { throw error }
                guard let pause = hasAdvanced ? .zero : pauses.popFirst(),
                    try await backoff.pause(for: max(pause, error.retryAfter ?? .zero))
                else { throw error }
            }
        }
        throw FetchError(address, .cutOff)
    }

    /// Servers that mishandle `Range` answer with a web page, a wrong range or a client error.
    private static func blamesRange(_ error: any Error) -> Bool {
        if case LibraryError.notMedia = error { return true }
        return error is MediaReceiver.DoubtfulRange
            || [400, 403, 404, 412, 416, 500, 501].contains((error as? FetchError)?.status)
    }

    /// Returns whether the protocol marked the end of the body, so that a cut would have been noticed.
    private func request(resuming version: PartialFile.Version?) async throws -> Bool {
        let offset = version == nil ? 0 : partial.size
        var request = HTTPRequest(address, credentials: credentials)
        (request.acceptsCompression, request.idleTimeout, request.totalTimeout) = (false, idleTimeout, nil)
        request.headers["Range"] = version.map { _ in "bytes=\(offset)-" }
        request.headers["If-Range"] = version?.validator

        let current = Mutex<MediaReceiver?>(nil)
        let response = try await client.stream(request) { head, address in
            guard head.status == 200 || head.status == 206 else { return nil }
            let receiver = try receiver(for: head, from: address, resuming: version, at: offset)
            current.withLock { $0 = receiver }
            return receiver.receive
        }
        guard let receiver = current.withLock({ $0 }) else { throw response.failure }
        try await blocking(receiver.finish)
        return partial.version?.length != nil || response.head.headers["Transfer-Encoding"] != nil
    }

    private func receiver(
        for head: HTTPResponseHead, from address: WebAddress, resuming known: PartialFile.Version?, at offset: Int
    ) throws -> MediaReceiver {
        var version = PartialFile.Version(validator: head.strongValidator, length: head.contentLength)
        guard head.status == 206 else { return MediaReceiver(for: self, from: address, version: version, start: 0) }
        guard let range = head.contentRange, range.start == offset else { throw MediaReceiver.DoubtfulRange() }
        version.length = range.total
        if let known {
            // Some servers ignore If-Range, and adverts inserted since would be spliced into the old bytes.
            guard version.validator ?? known.validator == known.validator, known.length ?? range.total == range.total,
                head.headers["ETag"]?.hasPrefix("W/") != true,
                head.headers["Content-Type"]?.hasPrefix("text/html") != true
            else { throw MediaReceiver.DoubtfulRange() }
            version.validator = known.validator
            try partial.record(version)
        }
        return MediaReceiver(for: self, from: address, version: version, start: offset)
    }

    private func copy(from path: String) throws {
        guard let size = File.size(path) else { throw FileError(path, code: ENOENT) }
        let receiver = MediaReceiver(for: self, from: address, version: PartialFile.Version(length: size), start: 0)
        let source = try File(path)
        while let chunk = try source.read(upTo: 1 << 20).nonEmpty { try chunk.withUnsafeBytes(receiver.receive) }
        try receiver.finish()
    }
}

extension HTTPResponseHead {
    /// RFC 9110, 13.1.5: a date is strong only without an ETag, and if it is older than the answer.
    fileprivate var strongValidator: String? {
        guard !isCompressed else { return nil }
        if let etag = headers["ETag"] { return etag.hasPrefix("W/") ? nil : etag }
        guard let text = headers["Last-Modified"], let modified = Timestamp.parse(text) else { return nil }
        return (headers["Date"].flatMap(Timestamp.parse) ?? Date()).timeIntervalSince(modified) >= 60 ? text : nil
    }

    var contentRange: (start: Int, total: Int)? {
        guard let match = headers["Content-Range"]?.wholeMatch(of: /bytes[ =](\d+)-\d+\/(\d+)/),
            let start = Int(match.1), let total = Int(match.2)
        else { return nil }
        return (start, total)
    }
}
