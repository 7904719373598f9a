import Foundation
import SatchelKit

/// Covers and other pictures, in the sizes that screens need.
package struct Artwork: Sendable {
    package struct Image: Sendable {
        package let data: Data
        package let mediaType: String
    }

    /// The sides, in pixels, of the squares that thumbnails fit in.
    package static let sizes = [160, 640]
    /// Their images are shown straight from these hosts: Unsplash forbids copies, and YouTube's would have to expire.
    package static let hotlinkedDomains = ["unsplash.com", "ytimg.com"]
    static let cacheLimit = 500_000_000

    let library: Library

    package static func isHotlinked(_ url: String) -> Bool {
        let address = WebAddress(url)
        return address.scheme == "https" && address.userInfo == nil && hotlinkedDomains.contains(where: address.isUnder)
    }

    /// - Parameter size: One of `sizes`, or nil for the original.
    package func image(at url: String, size: Int?) async throws -> Image {
        guard size.map(Self.sizes.contains) ?? true else {
            throw LibraryError.invalid("size is one of \(Self.sizes.map(String.init).joined(separator: ", "))")
        }
        let thumbnail = size.flatMap { size in
            Thumbnailer(scratch: library.folder.scratch).map { thumbnailer in
                ImageCache.Variant(name: String(size)) { try await thumbnailer.shrink($0, toFit: size) }
            }
        }
        return try checked(await library.images.image(at: url, variant: thumbnail), from: url)
    }

    /// An item's own image, which for a feed on disk may be a file.
    package func image(of id: String, for user: User, size: Int?) async throws -> Image {
        let (item, origin) = try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            return (try reader.item(key), try MediaOrigin(of: key, in: reader.db))
        }
        guard let url = item.imageURL else { throw LibraryError.notFound("\"\(item.title)\" has no artwork") }
        guard WebAddress(url).filePath != nil else { return try await image(at: url, size: size) }
        let bytes = try await origin.contents(of: url, limit: ImageCache.imageByteLimit, client: library.client)
        return try checked(Data(bytes), from: url)
    }

    /// Forgets one image, or all of them if `url` is nil.
    package func flush(_ url: String?) async {
        if let url { await library.images.flush(url) } else { await library.images.flushAll() }
    }

    private func checked(_ data: Data, from url: String) throws -> Image {
        guard let format = FileFormat(recognizing: Array(data.prefix(64))), format.isImage else {
            throw LibraryError.notFound("the artwork is not an image")
        }
        return Image(data: data, mediaType: format.mediaType)
    }
}
