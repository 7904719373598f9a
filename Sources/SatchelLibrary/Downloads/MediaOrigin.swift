import SQLite
import SatchelBase
import SatchelKit

/// What is needed to fetch an item's media, artwork, chapters or transcript from where its feed says they are.
struct MediaOrigin: Sendable {
    /// As the publisher wrote it, with any password.
    let mediaURL: String?
    let claimedLength: Int?
    let credentials: Credentials?
    /// The feed's, by which a transcript is chosen.
    let language: String?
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
        language = try db.value("SELECT details ->> 'language' FROM item WHERE id = \(feed?.key)")
        // A catalog's links were vetted when it was read.
        isFeedLocal = try feed?.address.filePath != nil || db.exists("SELECT 1 FROM book WHERE item_id = \(key)")
    }

    /// Throws if a fetched feed names a local file.
    func vetted(_ url: String?) throws -> WebAddress {
        let address = WebAddress(url ?? "")
        if address.scheme == "file", !isFeedLocal { throw LibraryError.localFileNotAllowed(address) }
        return address
    }

    /// Reads a small file that the feed names.
    func contents(of url: String, limit: Int, client: HTTPClient) async throws -> [UInt8] {
        let address = try vetted(url)
        if let path = address.filePath { return try await File.contents(of: path, limit: limit) }
        var request = HTTPRequest(address, credentials: credentials)
        (request.idleTimeout, request.totalTimeout) = (.seconds(10), .seconds(30))
        let response = try await client.fetch(request, limit: limit)
        guard response.head.isSuccess else { throw response.failure }
        return response.body
    }
}
