import SatchelBase
import SatchelFormats

/// Takes books, and catalogs of books.
struct BookFileImporter: FormatImporter {
    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport? {
        let books = BookImporter(library: importer.library, user: importer.user)
        return try await file.format == .zip ? books.add(file) : books.addIfBook(file)
    }

    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    {
        let books = BookImporter(library: importer.library, user: importer.user)
        switch document.content {
        case .catalog(let catalog):
            return try await books.add(catalog, from: document.address)
        case .book(let bytes, _):
            let name = document.address?.path.split(separator: "/").last.map { String($0).percentDecoded }
            return try await books.add(Upload(bytes, name: name ?? ""))
        default:
            return nil
        }
    }

    func alreadyAdded(from address: WebAddress, with importer: Importer) async throws -> AddReport? {
        try await BookImporter(library: importer.library, user: importer.user).known(catalog: address)
    }
}
