import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Reads the books of Calibre libraries: by `metadata.db`, and where there is none by each book's `metadata.opf`.
struct CalibreReader: ShelfReader {
    let kind = Item.Kind.book

    func groups(in listing: inout FolderListing) -> [FileGroup] {
        let catalogs = listing.files.values.joined().filter { $0.path.hasSuffix("/" + CalibreCatalog.fileName) }
        var groups: [FileGroup] = []
        for path in catalogs.map(\.path).sorted() {
            do {
                guard let catalog = try CalibreCatalog(path: path, scratch: listing.library) else { continue }
                groups += self.groups(of: catalog, under: File.parent(of: path), in: &listing)
            } catch {
                let reason = Message("Calibre's database cannot be read").about(path)
                listing.failures.append(
                    Failure(
                        LibraryError.invalid(reason, code: .damagedFile),
                        outcome: Message("each book's metadata.opf was read instead")))
            }
        }
        for folder in listing.files.keys.sorted() {
            if let group = group(describedByPackageIn: folder, in: &listing) { groups.append(group) }
        }
        return groups
    }

    func settle(_ orphans: Set<ItemKey>, at now: Date, in db: Connection) throws {
        let isCopy: SQL = "copy.listing = lost.listing AND lost.listing GLOB 'calibre:*'"
        try BookMerge.mergeIntoCopies(orphans, where: isCopy, at: now, in: db)
    }

    private func groups(of catalog: CalibreCatalog, under root: String, in listing: inout FolderListing) -> [FileGroup]
    {
        // A library that was made on macOS or Windows may spell a folder in another case than its database does.
        let spellings = Dictionary(listing.files.keys.map { ($0.lowercased(), $0) }) { first, _ in first }
        var taken: Set<String> = []
        var groups: [FileGroup] = []
        for book in catalog.books {
            let listed = root + "/" + book.folder
            let folder = listing.files[listed] == nil ? spellings[listed.lowercased()] ?? listed : listed
            let isListed = { (entry: FolderWalk.Entry) in book.fileNames.contains(entry.name.lowercased()) }
            let files = listing.take(from: folder) { isListed($0) && BookFormat(fileName: $0.path) != nil }
            let cover = listing.files[folder]?.first { $0.name == "cover.jpg" }
            // What is left is for the other readers if Calibre lists it. A recording is described by what is beside it.
            let hasSound = book.fileNames.contains { AudiobookName.fileExtensions.contains($0.fileExtension) }
            listing.take(from: folder) { entry in
                isListed(entry)
                    ? entry.path.fileExtension.hasPrefix("original_")
                    : !hasSound || !["cover.jpg", "metadata.opf"].contains(entry.name)
            }
            taken.insert(folder)
            guard !files.isEmpty else {
                guard listing.files[folder] == nil else { continue }
                listing.omissions.append(
                    Message("Calibre has no file for it").about(book.entry.metadata.title ?? listed))
                continue
            }
            groups.append(
                FileGroup(files, context: [cover?.stamp] + Self.fields(of: book.entry)) { [entry = book.entry] in
                    try CalibreBook(entry, files: files, cover: cover)
                })
        }
        dropExtras(ofBooksIn: taken, from: &listing)
        return groups
    }

    /// Its files have to be formats of one book: a folder of several may have a stray `metadata.opf`.
    private func group(describedByPackageIn folder: String, in listing: inout FolderListing) -> FileGroup? {
        let all = listing.files[folder] ?? []
        guard let package = all.first(where: { $0.name == "metadata.opf" }) else { return nil }
        let hasSound = all.contains { AudiobookName.fileExtensions.contains($0.path.fileExtension) }
        let isBook = { (entry: FolderWalk.Entry) in
            BookFormat(fileName: entry.path).map { $0.isRecognized || !hasSound } ?? false
        }
        guard Set(all.filter(isBook).map(\.name.withoutFileExtension)).count == 1 else { return nil }
        let files = listing.take(from: folder, where: isBook)
        let cover = all.first { $0.name == "cover.jpg" }
        listing.take(from: folder + "/data")
        return FileGroup(files, context: [cover?.stamp, package.stamp]) {
            try CalibreBook(CalibreEntry(packageAt: package.path), files: files, cover: cover)
        }
    }

    /// Calibre keeps what is attached to a book in the folder `data` below it.
    private func dropExtras(ofBooksIn folders: Set<String>, from listing: inout FolderListing) {
        for folder in listing.files.keys {
            let ancestors = sequence(first: folder) { File.parent(of: $0).nonEmpty }
            let isExtra = ancestors.contains { $0.hasSuffix("/data") && folders.contains(File.parent(of: $0)) }
            if isExtra { listing.take(from: folder) }
        }
    }

    private static func fields(of entry: CalibreEntry) -> [String?] {
        let book = entry.metadata
        let numbers = [book.series?.index, book.rating, book.year.map(Double.init)].map { $0?.description }
        let texts = [entry.uuid, book.title, book.series?.name, book.language, book.summary]
        return texts + numbers + [PackedColumn.join(book.authors), PackedColumn.join(book.subjects)]
    }
}
