import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Which of a book's files the reader opens, and the EPUB that is made of a format that it cannot.
struct BookContents {
    private static let conversions = Limiter(atOnce: 1)

    private let key: ItemKey
    private let library: Library
    private let files: [ItemFile]
    /// Nil if the book has no file.
    let main: (path: String, size: Int, format: BookFormat?)?
    /// The variant that a conversion of the main file is stored as, and where that is if it has been made.
    private var conversion: (variant: String, path: String?)?

    /// - Parameter viewer: Nil for work that is nobody's in particular.
    init(of key: ItemKey, for viewer: User? = nil, in library: Library, _ db: Connection) throws {
        self.key = key
        self.library = library
        files = try FileStore(db: db, viewer: viewer).files(of: key)
        let format = try BookStore(db: db, user: .owner, now: library.now()).stored(key)?.bookFormat
        main = files.main(in: library.folder, preferring: format)
        guard let main, main.format?.opening == .converted else { return }
        let variant = "epub-\(main.size)-\(File.modified(main.path)?.microseconds ?? 0)"
        let made = try FileStore(db: db).files(of: key, variant: variant).main(in: library.folder)
        conversion = (variant, made?.path)
    }

    /// The file whose text is searched. Nil if there is none, or none yet.
    var textPath: String? { main?.format?.opening == .directly ? main?.path : conversion?.path }

    func path(of format: BookFormat) -> String? {
        files.filter { $0.format == format }.main(in: library.folder)?.path
    }

    /// The file that is shown as an EPUB. It is converted first if it must be.
    func epubPath() async throws -> String? {
        guard let main, let conversion else {
            return main?.format == .pdf ? path(of: .epub) ?? path(of: .cbz) : textPath
        }
        if let path = conversion.path { return path }
        // It goes on if the reader stops waiting, so that a long book opens at the second try.
        return try await Task {
            try await Self.conversions.run { try await convert(main.path, as: conversion.variant) }
        }.value
    }

    private func convert(_ source: String, as variant: String) async throws -> String {
        let (id, made) = try await library.database.read { db in
            (try db.publicID(of: key), try BookContents(of: key, in: library, db).conversion?.path)
        }
        if let made { return made }

        let scratch = try library.folder.makeScratchFolder()
        defer { File.deleteFolder(scratch) }
        let output = scratch + "/book.epub"
        try await BookConverter.convert(source, to: output, scratch: scratch)
        let file = ItemFile(
            path: FileNames.conversionPath(of: id, variant: variant), size: File.size(output) ?? 0, origin: .download,
            variant: variant)
        try await library.database.write { db in
            try library.housekeeping.deleteDownloads(
                where: "item_id = \(key) AND variant != \(ItemFile.original)", in: db)
            try FileStore(db: db).add(file, to: key, at: library.now())
            try File.move(output, to: library.folder.path(file.path))
            try BookStore(db: db, user: .owner, now: library.now()).indexAfresh(key)
        }
        return library.folder.path(file.path)
    }
}
