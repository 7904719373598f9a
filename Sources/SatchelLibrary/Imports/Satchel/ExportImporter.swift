import SatchelBase
import SatchelFormats
import SatchelModel

/// Takes Satchel's own JSON export.
struct ExportImporter: FormatImporter {
    private static let sizeLimit = 1 << 30

    /// An export may be far larger than any other document.
    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport? {
        guard file.opening.starts(with: ExportedLibrary.opening.utf8) else { return nil }
        let bytes = try await File.contents(of: file.path, limit: Self.sizeLimit)
        return try await restore(bytes, named: file.label, with: importer, progress: progress)
    }

    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    {
        guard case .export(let bytes) = document.content else { return nil }
        return try await restore(bytes, named: document.label, with: importer, progress: progress)
    }

    private func restore(_ bytes: [UInt8], named name: String, with importer: Importer, progress: BatchProgress?)
        async throws -> AddReport
    {
        try await ExportReader(bytes, named: name, library: importer.library, user: importer.user).add { items in
            try await items.addEach(host: { WebAddress($0.url ?? "").host }, progress: progress) {
                try await addByAddress($0, with: importer)
            }
        }
    }

    private func addByAddress(_ item: LibraryItem, with importer: Importer) async throws -> AddReport {
        guard let url = item.url else {
            throw LibraryError.invalid(
                Message("{title}: it was a file on the other computer, so it is left out", ["title": item.title]))
        }
        if !item.kind.isSubscription,
            let saved = try await importer.services.add(link: WebAddress(url), for: importer.user)
        {
            return saved
        }
        return try await importer.feeds.subscribe(toListed: OPML.Subscription(title: item.title, feedURL: url))
    }
}
