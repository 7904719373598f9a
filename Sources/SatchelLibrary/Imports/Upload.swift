import SatchelBase

/// A file that a client is about to send. It is taken in pieces, and never held in memory whole.
package struct Upload: Sendable {
    package typealias Write = @Sendable ([UInt8]) async throws -> Void
    /// Writes the file in order, and returns its name. It throws rather than write more than `limit` bytes.
    /// The first piece must be long enough to recognise the file by.
    package typealias Send = @Sendable (_ limit: Int, Write) async throws -> String

    package struct ListTooLarge: CodedError {
        package var errorCode: ErrorCode { .bodyTooLarge }

        package var message: Message {
            Message(
                "the file is too large (the limit is {limit} MiB for anything but a book, an audiobook or an archive)",
                ["limit": Upload.listLimit >> 20])
        }
    }

    static let bookLimit = 4 << 30
    /// Lists and exports are parsed in memory.
    static let listLimit = 128 << 20
    private static let listExtensions: Set = ["csv", "geojson", "gpx", "json", "opml", "tsv", "xml"]
    /// Like any other small change, a file up to this size may use the disk's reserve.
    private static let smallSize = 1 << 20

    private let announcedName: String
    private let announcedSize: Int
    private let send: Send

    /// The name and size are what the client has said in advance, if anything. They serve only to refuse early.
    package init(announcedName: String?, announcedSize: Int?, send: @escaping Send) {
        self.announcedName = announcedName ?? ""
        self.announcedSize = announcedSize ?? 0
        self.send = send
    }

    package init(_ bytes: [UInt8], name: String) {
        self.init(announcedName: name, announcedSize: bytes.count) { _, write in
            try await write(bytes)
            return name
        }
    }

    /// Saves the file in the library's folder and calls `body`. The file is then deleted, unless `body` has moved it.
    func withSavedFile<Value>(
        in library: Library, _ body: (_ file: IncomingFile, _ name: String) async throws -> Value
    ) async throws -> Value {
        let nameExtension = WebAddress(filePath: "/" + announcedName).pathExtension ?? ""
        if Self.listExtensions.contains(nameExtension), announcedSize > Self.listLimit { throw ListTooLarge() }
        let file = try await blocking { try IncomingFile(in: library.folder) }
        defer { file.discard() }
        // `send` refuses what is over the limit, which says more than that there is no room for it.
        if announcedSize <= Self.bookLimit { try checkRoom(for: announcedSize, in: file, of: library) }
        let name = try await send(Self.bookLimit) { piece in
            try await blocking {
                try checkRoom(for: piece.count, in: file, of: library)
                try file.append(piece)
            }
            guard file.mayBeLarge || max(file.size, announcedSize) <= Self.listLimit else { throw ListTooLarge() }
        }
        return try await body(file, name)
    }

    private func checkRoom(for count: Int, in file: IncomingFile, of library: Library) throws {
        guard file.size + count > Self.smallSize else { return }
        guard File.freeSpace(at: file.path) - library.diskReserve >= count else { throw FileError.diskFull(file.path) }
    }
}
