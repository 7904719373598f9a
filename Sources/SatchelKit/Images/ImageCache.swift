import Foundation
import SatchelBase

/// Fetches each image once, however many ask at the same time, and keeps it on disk within a size limit.
public actor ImageCache {
    /// What to show for an image, in the order that `states(of:variant:)` yields it.
    public enum State: Sendable {
        /// It is on its way.
        case placeholder
        /// The image's bytes.
        case loaded(Data)
        /// It could not be fetched, or is no image.
        case failed(any Error)
    }

    /// A form made from the original, such as a thumbnail. It is cached under its `name`, which must be a plain word.
    public struct Variant: Sendable {
        let name: String
        let make: @Sendable (Data) async throws -> Data

        /// Describes a variant. `make` is given the original.
        public init(name: String, make: @escaping @Sendable (Data) async throws -> Data) {
            self.name = name
            self.make = make
        }
    }

    /// The address answered with something other than a JPEG, PNG, GIF, WebP or AVIF image.
    package struct NotAnImage: CodedError {
        let address: WebAddress
        package var errorCode: ErrorCode { .notAnImage }
        package var message: Message { Message("this is not an image").about(address) }
    }

    package static let imageByteLimit = 20 << 20

    private let client: HTTPClient
    private let store: ImageStore
    private let fetches = Limiter(atOnce: 4)
    private var inFlight: [ImageStore.Key: Task<Data, any Error>] = [:]

    /// Keeps images in `folder`, which must hold nothing else. Past `byteLimit`, those used longest ago are deleted.
    public init(client: HTTPClient, folder: URL, byteLimit: Int) {
        self.client = client
        store = ImageStore(folder: folder, byteLimit: byteLimit)
    }

    /// The stored image at once; otherwise a placeholder first, and then the image or the failure.
    public nonisolated func states(of url: String, variant: Variant? = nil) -> AsyncStream<State> {
        AsyncStream { continuation in
            Task {
                defer { continuation.finish() }
                if await store.read(ImageStore.Key(url: url, variant: variant?.name)) == nil {
                    continuation.yield(.placeholder)
                }
                do { continuation.yield(.loaded(try await image(at: url, variant: variant))) } catch {
                    continuation.yield(.failed(error))
                }
            }
        }
    }

    /// The image, from disk or from the web. Throws if it cannot be fetched or is no image.
    ///
    /// A caller's cancellation does not stop the fetch, which others may share.
    public func image(at url: String, variant: Variant? = nil) async throws -> Data {
        try await image(named: url, variant: variant) { try await self.fetch(url) }
    }

    /// An image that is made rather than fetched. Its name must change whenever it does.
    package func image(named url: String, variant: Variant?, original: @escaping @Sendable () async throws -> Data)
        async throws -> Data
    {
        let key = ImageStore.Key(url: url, variant: variant?.name)
        if let task = inFlight[key] { return try await task.value }
        let task = Task {
            defer { inFlight[key] = nil }
            if let stored = await store.read(key) { return stored }
            let data =
                if let variant { try await variant.make(image(named: url, variant: nil, original: original)) } else {
                    try await original()
                }
            await store.write(data, for: key)
            return data
        }
        inFlight[key] = task
        return try await task.value
    }

    /// Forgets one image, with all its variants.
    public func flush(_ url: String) async {
        await store.remove(url: url)
    }

    /// Forgets every image.
    public func flushAll() async {
        await store.remove(url: nil)
    }

    private func fetch(_ url: String) async throws -> Data {
        try await fetches.run { [client] in
            var request = HTTPRequest(WebAddress(url), headers: ["Accept": "image/*"])
            (request.idleTimeout, request.totalTimeout) = (.seconds(8), .seconds(30))
            let response = try await client.fetch(request, limit: Self.imageByteLimit)
            guard response.head.isSuccess else { throw response.failure }
            guard FileFormat(recognizing: response.body)?.isImage == true else {
                throw NotAnImage(address: response.address)
            }
            return Data(response.body)
        }
    }
}
