import SQLite
import SatchelBase

/// The sample show, which is a feed on disk inside the library's folder.
package struct Samples: Sendable {
    static let folderName = "samples"
    private static let feedName = "feed.xml"
    /// The GUID of its first episode, which tells it from a user's own `samples/feed.xml`.
    private static let firstEpisode = "satchel-sample-1"

    let library: Library

    private var folder: String { library.folder.path(Self.folderName) }

    /// Writes its files, and returns its feed.
    func write(_ files: [(name: String, bytes: [UInt8])]) async throws -> Source {
        try await blocking {
            for (name, bytes) in files { try File.write(bytes, to: "\(folder)/\(name)") }
        }
        return Source(path: "\(folder)/\(Self.feedName)")
    }

    /// Points its addresses, which are absolute, at this library. It writes only if the library has been moved.
    package func followLibrary() async throws {
        let here = WebAddress(filePath: folder).text + "/"
        let moved = try await library.database.read { db in
            try db.all(
                """
                SELECT feed_id, url FROM feed_address
                WHERE url >= 'file:' AND url < 'file;' AND url LIKE \("%/\(Self.folderName)/\(Self.feedName)")
                AND url != \(here + Self.feedName)
                AND EXISTS (SELECT 1 FROM item WHERE parent_id = feed_id AND guid = \(Self.firstEpisode))
                """
            ) { (key: try $0.next(ItemKey.self), url: try $0.next(String.self)) }
        }
        guard !moved.isEmpty else { return }
        try await library.database.write { db in
            for (key, url) in moved {
                let there = String(url.dropLast(Self.feedName.count))
                for column: SQL in ["url", "media_url", "image_url", "details"] {
                    try db.run(
                        """
                        UPDATE item SET \(column) = replace(\(column), \(there), \(here))
                        WHERE id = \(key) OR parent_id = \(key)
                        """)
                }
                try db.run(
                    "UPDATE OR REPLACE feed_address SET url = \(here + Self.feedName) WHERE feed_id = \(key) AND url = \(url)"
                )
            }
        }
    }
}
