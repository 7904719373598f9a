import SatchelBase
import SatchelKit
import Synchronization

/// A media file on a publisher's server, read a slice at a time so that a slow listener holds up no other transfer.
package struct RemoteMedia: Sendable {
    private struct SliceIsFull: Error {}

    private struct Slice {
        var bytes: [UInt8] = []
        /// Of the whole file.
        var length: Int?
        /// Where in the file the next byte from the server belongs.
        var offset = 0
    }

    private static let sliceLength = 2 << 20

    package private(set) var length = 0
    package private(set) var mediaType = "application/octet-stream"

    private let request: HTTPRequest
    private let client: HTTPClient

    init(at address: WebAddress, credentials: Credentials?, client: HTTPClient) async throws {
        var request = HTTPRequest(address, credentials: credentials)
        request.acceptsCompression = false
        (self.request, self.client) = (request, client)
        let start = try await slice(0..<MediaCheck.sampleLength)
        if let objection = MediaCheck.objection(to: start.bytes) { throw LibraryError.notMedia(address, objection) }
        guard let length = start.length else {
            throw FetchError(
                address, .connection(Message("its server does not state a length; download it to play it")))
        }
        self.length = length
        if let format = FileFormat(recognizing: start.bytes), format.isPlayable { mediaType = format.mediaType }
    }

    package func read(_ range: Range<Int>, into write: ([UInt8]) async throws -> Void) async throws {
        var rest = range
        while !rest.isEmpty {
            let slice = try await slice(rest.prefix(Self.sliceLength))
            // Another length means another version, whose bytes must not be spliced onto these.
            guard slice.length == length, !slice.bytes.isEmpty else { throw FetchError(request.address, .cutOff) }
            try await write(slice.bytes)
            rest = rest.dropFirst(slice.bytes.count)
        }
    }

    /// A server that ignores `Range` is read from its start.
    private func slice(_ range: Range<Int>) async throws -> Slice {
        var request = request
        request.headers["Range"] = "bytes=\(range.lowerBound)-\(range.upperBound - 1)"
        let slice = Mutex(Slice())
        do {
            let response = try await client.stream(request) { head, address in
                guard head.isSuccess else { return nil }
                let part = head.status == 206 ? head.contentRange : head.contentLength.map { (start: 0, total: $0) }
                guard part?.start ?? 0 <= range.lowerBound else { throw FetchError(address, .cutOff) }
                slice.withLock { ($0.offset, $0.length) = (part?.start ?? 0, part?.total) }
                return { bytes in
                    try slice.withLock { slice in
                        let skipped = max(range.lowerBound - slice.offset, 0)
                        slice.bytes += bytes.dropFirst(skipped).prefix(range.count - slice.bytes.count)
                        slice.offset += bytes.count
                        if slice.offset > range.upperBound { throw SliceIsFull() }
                    }
                }
            }
            guard response.head.isSuccess else { throw response.failure }
        } catch is SliceIsFull {}
        return slice.withLock { $0 }
    }
}
