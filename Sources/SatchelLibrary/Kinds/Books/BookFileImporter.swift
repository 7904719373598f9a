import SatchelBase
import SatchelFiles
import SatchelFormats

/// Takes books, and catalogs of books.
struct BookFileImporter: FormatImporter {
    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport? {
        let books = BookImporter(library: importer.library, user: importer.user)
        if let report = try await books.addIfBook(file) { return report }
        // Such a file is no feed or list either, and may be too large to be read as one.
        guard let format = file.format else { return nil }
        if format == .gzip {
            guard file.name.fileExtension == "tgz" || file.name.hasSuffix(".tar.gz") else { return nil }
            throw FeedError.tarArchive.about(file.label)
        }
        let isSpreadsheet = ["xlsx", "ods", "numbers"].contains(file.name.fileExtension)
        throw (isSpreadsheet ? ImportError.spreadsheet : .unknownFile(format.name)).about(file.label)
    }

    func add(folder: String, with importer: Importer) async throws -> AddReport? {
        guard UnzippedBookReader.isUnzippedBook(folder) else { return nil }
        let library = importer.library
        let scratch = try library.folder.makeScratchFolder()
        defer { File.deleteFolder(scratch) }
        let path = scratch + "/book.epub"
        do {
            try await blocking {
                let files = FolderWalk(folder, avoiding: library.folder).files.sorted { $0.path < $1.path }
                try UnzippedBookReader.zip(files, of: folder, to: path)
            }
        } catch let error as BookError {
            throw error.about(folder)
        }
        guard let file = try FileToImport(path: path, standingFor: folder) else { return nil }
        return try await BookImporter(library: library, user: importer.user).add(file)
    }

    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    {
        guard case .catalog(let catalog) = document.content else { return nil }
        return try await BookImporter(library: importer.library, user: importer.user).add(
            catalog, from: document.address)
    }

    func alreadyAdded(from address: WebAddress, with importer: Importer) async throws -> AddReport? {
        try await BookImporter(library: importer.library, user: importer.user).known(catalog: address)
    }
}
