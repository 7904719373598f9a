import Foundation
import SQLite
import SatchelBase
import SatchelKit
import SatchelModel

/// Covers and other pictures, in the sizes that screens need.
package struct Artwork: Sendable {
    package struct Image: Sendable {
        package let data: Data
        package let mediaType: String
    }

    /// The sides, in pixels, of the squares that thumbnails fit in.
    package static let sizes = [160, 640]
    package static let hotlinkedDomains = ServiceProfile.outside.flatMap(\.hotlinkedDomains)
    private static let coverTurns = Limiter(atOnce: 2)
    static let cacheLimit = 500_000_000
    /// With the hash of a book's file, the name of its cover in the cache.
    static let coverPrefix = "book:"

    let library: Library
    /// Of thumbnails: WebP, or JPEG for apps that know nothing newer.
    package var format = FileFormat.webp

    package static func isHotlinked(_ url: String) -> Bool {
        let address = WebAddress(url)
        return address.scheme == "https" && address.userInfo == nil && hotlinkedDomains.contains(where: address.isUnder)
    }

    /// - Parameter size: One of `sizes`, or nil for the original.
    package func image(at url: String, size: Int?) async throws -> Image {
        try checked(await library.images.image(at: url, variant: thumbnail(size)))
    }

    /// One of a user's own pictures.
    package func picture(_ id: String, of user: User, size: Int?) async throws -> Image {
        let path = try await library.pictures(of: user).existingPath(of: id)
        let original = { @Sendable in Data(try await File.contents(of: path, limit: ImageCache.imageByteLimit)) }
        guard let variant = try thumbnail(size) else { return try checked(await original()) }
        return try checked(await library.images.image(named: path, variant: variant, original: original))
    }

    /// An item's own image, which may be a file, or a cover inside one.
    package func image(of id: String, for user: User, size: Int?) async throws -> Image {
        let (item, origin, bookCover, uploader) = try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            let bookCover = try BookCover(of: key, in: reader.db)
            let uploader = try reader.db.first(
                "SELECT id, name FROM place JOIN user ON id = picture_user_id WHERE item_id = \(key)"
            ) { try User(&$0) }
            return (try reader.itemForFetching(key), try MediaOrigin(of: key, in: reader.db), bookCover, uploader)
        }
        if let photo = item.place?.picture, let uploader { return try await picture(photo, of: uploader, size: size) }
        if let cover = item.cover { return try await picture(cover, of: user, size: size) }
        if item.imageURL == nil, let bookCover { return try await cover(bookCover, of: item, size: size) }
        guard let url = item.imageURL else {
            throw LibraryError.notFound(Message("\"{title}\" has no artwork", ["title": item.title]))
        }
        guard WebAddress(url).filePath != nil else { return try await image(at: url, size: size) }
        let bytes = try await origin.contents(of: url, limit: ImageCache.imageByteLimit, client: library.client)
        return try checked(Data(bytes))
    }

    /// Forgets one image, or all of them if `url` is nil.
    package func flush(_ url: String?) async {
        if let url { await library.images.flush(url) } else { await library.images.flushAll() }
    }

    /// Forgets these images. Each costs a pass over the cache, so with many it is emptied instead.
    func forget(_ names: [String]) async {
        guard names.count <= 20 else { return await flush(nil) }
        for name in names { await flush(name) }
    }

    private func cover(_ cover: BookCover, of item: LibraryItem, size: Int?) async throws -> Image {
        let data = try await library.images.image(named: cover.cacheName, variant: thumbnail(size)) {
            let bytes = try? await Self.coverTurns.run {
                try await blocking { try cover.read(of: item, in: library.folder) }
            }
            guard let bytes else { throw LibraryError.notFound(Message("the book has no cover")) }
            return Data(bytes)
        }
        return try checked(data)
    }

    private func thumbnail(_ size: Int?) throws -> ImageCache.Variant? {
        guard let size else { return nil }
        guard Self.sizes.contains(size) else {
            throw LibraryError.invalid(
                Message("size is one of {choices}", ["choices": Self.sizes.map(String.init).joined(separator: ", ")]))
        }
        return Thumbnailer(scratch: library.folder.scratch).map { thumbnailer in
            ImageCache.Variant(name: format == .webp ? String(size) : "\(size)\(format.rawValue)") {
                try await thumbnailer.shrink($0, toFit: size, as: format)
            }
        }
    }

    private func checked(_ data: Data) throws -> Image {
        guard let format = FileFormat(recognizing: Array(data.prefix(64))), format.isImage else {
            throw LibraryError.notFound(Message("the artwork is not an image"))
        }
        return Image(data: data, mediaType: format.mediaType)
    }
}
