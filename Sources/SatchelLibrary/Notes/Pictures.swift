import Foundation
import SatchelBase
import SatchelModel

/// The images that one user has uploaded, for notes and covers. Each is named by its content.
package struct Pictures: Sendable {
    static let folderName = "Pictures"
    /// How long one is kept that no change has used yet.
    private static let unattachedLifetime: TimeInterval = 7 * 86_400

    let library: Library
    let user: User

    /// Returns its id, once it is on disk.
    package func add(_ bytes: [UInt8]) async throws -> String {
        guard FileFormat(recognizing: bytes)?.isImage == true else {
            throw LibraryError.invalid(
                Message("the picture is not a JPEG, PNG, GIF, WebP or AVIF image"), code: .unknownFormat)
        }
        let scratch = "\(library.folder.scratch)/\(UUID())"
        defer { try? File.delete(scratch) }
        let id = try await blocking {
            try File.write(bytes, to: scratch)
            return try Digest.ofFile(at: scratch).hash
        }
        // Under the write lock, so that erasing an earlier copy cannot come between the file and its row.
        try await library.database.write { db in
            try db.run("REPLACE INTO picture VALUES (\(user.id), \(id), \(library.now() + Self.unattachedLifetime))")
            try File.move(scratch, to: path(of: id))
        }
        return id
    }

    package func path(of id: String) throws -> String {
        library.folder.path(Self.file(try PictureID.checked(id), ofUser: user.id))
    }

    /// Throws unless the user has this picture.
    func existingPath(of id: String) async throws -> String {
        let path = try path(of: id)
        let isOwn = try await library.database.read {
            try $0.exists("SELECT 1 FROM picture WHERE user_id = \(user.id) AND id = \(id)")
        }
        guard isOwn else { throw LibraryError.notFound(Message("there is no such picture")) }
        return path
    }

    /// Without those of what has been deleted, and those whose file has gone.
    func ids() async throws -> [String] {
        try await library.database.read { try PictureUse(db: $0, now: library.now()).ids(of: user) }
            .filter { try File.exists(path(of: $0)) }
    }

    func deleteAll() async throws {
        let folder = library.folder.path("\(Self.folderName)/\(user.id)")
        let paths = File.names(in: folder).map { folder + "/" + $0 }
        try await blocking { for path in paths { try File.delete(path) } }
        await library.artwork.forget(paths)
        File.deleteFolderIfEmpty(folder)
    }

    /// Relative to the library's folder.
    static func file(_ id: String, ofUser userID: Int64) -> String { "\(folderName)/\(userID)/\(id)" }
}
