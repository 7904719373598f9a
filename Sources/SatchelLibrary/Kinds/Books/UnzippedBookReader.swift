import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Reads the EPUBs that Apple Books keeps as folders. E-readers need a file, so each is zipped into the library.
struct UnzippedBookReader: ShelfReader {
    let kind = Item.Kind.book

    static func isUnzippedBook(_ folder: String) -> Bool {
        File.size(folder + "/META-INF/container.xml") != nil
    }

    /// Writes an EPUB of a folder's files. This call blocks.
    static func zip(_ entries: [FolderWalk.Entry], of folder: String, to path: String) throws {
        let files = entries.map { (name: String($0.path.dropFirst(folder.count + 1)), path: $0.path) }
        let inOrder = files.filter { $0.name == "mimetype" } + files.filter { $0.name != "mimetype" }
        do {
            try Archive.write(inOrder.map { ($0.name, $0.path, $0.name != "mimetype") }, to: path, isDated: false)
        } catch {
            throw BookError.unreadable(Message(verbatim: error.description))
        }
    }

    func groups(in listing: inout FolderListing) -> [FileGroup] {
        let containers = listing.files.filter { folder, files in
            folder.hasSuffix("/META-INF") && files.contains { $0.name == "container.xml" }
        }
        let books = Set(containers.keys.map(File.parent))
        guard !books.isEmpty else { return [] }
        var entries: [String: [FolderWalk.Entry]] = [:]
        for folder in listing.files.keys {
            let ancestors = sequence(first: folder) { File.parent(of: $0).nonEmpty }
            if let book = ancestors.first(where: books.contains) {
                entries[book, default: []] += listing.take(from: folder)
            }
        }
        return entries.sorted { $0.key < $1.key }.map { [library = listing.library] folder, files in
            let files = files.sorted { $0.path < $1.path }
            // One file stands for them all, so that a book that cannot be read is named once.
            let container = files.filter { $0.path == folder + "/META-INF/container.xml" }
            return FileGroup(container, context: files.flatMap { [$0.path, $0.stamp] }) {
                try ZippedBook(files, of: folder, into: library)
            }
        }
    }
}

private struct ZippedBook: ScannedFile {
    private let book: ScannedBook
    /// In the library's folder. It is deleted unless it is stored.
    private let copy: IncomingFile
    private let library: LibraryFolder

    init?(_ entries: [FolderWalk.Entry], of folder: String, into library: LibraryFolder) throws {
        let scratch = try library.makeScratchFolder()
        defer { File.deleteFolder(scratch) }
        let path = scratch + "/book.epub"
        try UnzippedBookReader.zip(entries, of: folder, to: path)
        guard let book = try ScannedBook(path: path, name: File.name(of: folder)) else { return nil }
        self.book = book
        self.library = library
        copy = try IncomingFile(in: library, copying: path)
    }

    func role(ofFile index: Int) -> FileRole { FileRole(variant: "unzipped") }

    func mustWaitForOthers(previous: [ItemKey], in db: Connection) -> Bool { false }

    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        defer { copy.discard() }
        let store = BookStore(db: db, user: .owner, now: now)
        let same = try db.book(of: .owner, where: "hash = \(book.hash)")
        if let same, try FileStore(db: db).mainFile(of: same, in: library) != nil { return (same, false) }

        let known = same ?? previous.first
        if let known { try store.update(known, to: book.record) }
        let key = try known ?? store.create(book.record)
        let path = FileNames.uploadPath(title: book.record.item.title, extension: book.format.rawValue)
        try copy.move(to: library.path(path))
        try FileStore(db: db).add(
            ItemFile(path: path, size: book.size, origin: .upload, format: book.format), to: key, at: now)
        try store.setContent(of: key, hash: book.hash, format: book.format)
        return (key, known == nil)
    }
}
