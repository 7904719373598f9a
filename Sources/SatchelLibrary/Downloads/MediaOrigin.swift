import SQLite
import SatchelKit

/// What is needed to fetch an item's media, artwork, chapters or transcript from where its feed says they are.
struct MediaOrigin: Sendable {
    /// As the publisher wrote it, with any password.
    let mediaURL: String?
    let claimedLength: Int?
    let credentials: Credentials?
    private let isFeedLocal: Bool

    init(of key: ItemKey, in db: Connection) throws {
        let feed = try FeedRecord.all(
            where: "f.item_id = (SELECT coalesce(parent_id, id) FROM item WHERE id = \(key))", in: db
        ).first
        let media = try db.first("SELECT media_url, media_length FROM item WHERE id = \(key)") {
            (url: $0.optional(String.self), length: $0.optional(Int.self))
        }
        (mediaURL, claimedLength) = (media?.url, media?.length)
        credentials = feed?.credentials
        isFeedLocal = feed?.address.filePath != nil
    }

    /// Throws if a fetched feed names a local file.
    func vetted(_ url: String?) throws -> WebAddress {
        let address = WebAddress(url ?? "")
        if address.scheme == "file", !isFeedLocal { throw LibraryError.localFileNotAllowed(address) }
        return address
    }
}
