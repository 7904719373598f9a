import Foundation
import SatchelKit

/// The images that one user has uploaded, for notes and covers. Each is named by its content.
package struct Pictures: Sendable {
    let library: Library
    let user: User

    /// Returns its id, once it is on disk.
    package func add(_ bytes: [UInt8]) async throws -> String {
        guard FileFormat(recognizing: bytes)?.isImage == true else {
            throw LibraryError.invalid("the picture is not a JPEG, PNG, GIF, WebP or AVIF image")
        }
        return try await blocking {
            let scratch = "\(library.folder.scratch)/\(UUID())"
            try File.write(bytes, to: scratch)
            let id = try Digest.ofFile(at: scratch).hash
            try File.move(scratch, to: path(of: id))
            return id
        }
    }

    package func path(of id: String) throws -> String {
        folder + "/" + (try Self.checked(id))
    }

    var ids: [String] { File.names(in: folder).filter { (try? Self.checked($0)) != nil }.sorted() }

    func deleteAll() async throws {
        try await blocking {
            for name in File.names(in: folder) { try File.delete(folder + "/" + name) }
            File.deleteFolderIfEmpty(folder)
        }
    }

    private var folder: String { library.folder.path("Pictures/\(user.id)") }

    static func checked(_ id: String) throws -> String {
        guard id.wholeMatch(of: /[0-9a-f]{32}/) != nil else {
            throw LibraryError.invalid("this is not the id of a picture")
        }
        return id
    }
}
