import Foundation
import SatchelBase
import SatchelFormats

/// Adds things to a user's library. It asks the services about a link and the importers about a file, and takes
/// whatever is left for a feed.
package struct Importer: Sendable {
    /// A list is whole in memory while it is parsed.
    private static let listParsing = Limiter(atOnce: 1)

    let library: Library
    let user: User
    let services: Services
    let feeds: FeedImporter
    /// Whether a folder's books go to every user.
    package var sharesFolders = false

    init(library: Library, user: User, services: Services) {
        self.library = library
        self.user = user
        self.services = services
        feeds = FeedImporter(library: library, user: user, services: services)
    }

    /// One source that fails does not stop the others.
    package func add(_ sources: [Source], progress: BatchProgress? = nil) async throws -> AddReport {
        try await completing {
            let reports = try await sources.addEach(host: \.address.host, progress: sources.count > 1 ? progress : nil)
            {
                try await addSource($0, progress: progress)
            }
            return AddReport(merging: reports)
        }
    }

    /// Adds an uploaded book, or a list of books, places or subscriptions. It cannot name local files.
    package func add(upload: Upload) async throws -> AddReport {
        try await completing {
            try await upload.withSavedFile(in: library) { saved, name in
                let file = FileToImport(saved, name: name)
                if let report = try await addFile(file, progress: nil) { return report }
                let document = DocumentToImport(content: try await parse(file), address: nil, label: file.label)
                if let report = try await addDocument(document, progress: nil) { return report }
                throw LibraryError.invalid(
                    Message(
                        "{name} is not a book, or a list of books, places or subscriptions; add a feed by its address",
                        ["name": file.label]), code: .unknownFormat)
            }
        }
    }

    /// Writes the sample show's files into the library's folder, and subscribes to the `feed.xml` among them.
    package func add(samples files: [(name: String, bytes: [UInt8])]) async throws -> AddReport {
        try await add([library.samples.write(files)])
    }

    private func addSource(_ source: Source, progress: BatchProgress?) async throws -> AddReport {
        let address = source.address
        if let report = try await services.add(link: address, for: user) { return report }
        if let path = address.filePath, File.isFolder(path) {
            if let report = try await firstReport({ try await $0.add(folder: path, with: self) }) { return report }
            return try await library.folders.add(
                path, shared: sharesFolders, as: user, waitsForJobs: true, progress: progress)
        }
        if let file = try address.filePath.flatMap({ try FileToImport(path: $0) }),
            let report = try await addFile(file, progress: progress)
        {
            return report
        }
        if let report = try await firstReport({ try await $0.alreadyAdded(from: address, with: self) }) {
            return report
        }
        return try await feeds.subscribe(to: source) { content in
            try await addDocument(
                DocumentToImport(content: content, address: address, label: address.displayName), progress: progress)
        }
    }

    private func addFile(_ file: FileToImport, progress: BatchProgress?) async throws -> AddReport? {
        try await firstReport { try await $0.add(file, with: self, progress: progress) }
    }

    /// Nil for a feed or a web page.
    private func addDocument(_ document: DocumentToImport, progress: BatchProgress?) async throws -> AddReport? {
        try await firstReport { try await $0.add(document, with: self, progress: progress) }
    }

    private func firstReport(_ ask: (any FormatImporter) async throws -> AddReport?) async throws -> AddReport? {
        for importer in Features.importers {
            if let report = try await ask(importer) { return report }
        }
        return nil
    }

    private func parse(_ file: FileToImport) async throws -> FeedDocument {
        do {
            // A binary format that no importer has taken is refused by its first bytes.
            guard file.format == nil else { return try FeedDocument(file.opening) }
            return try await Self.listParsing.run {
                try await blocking { try FeedDocument(File(file.path).read(upTo: File.size(file.path) ?? 0)) }
            }
        } catch let error as FeedError {
            throw error.about(file.label)
        }
    }

    /// Returns when what `work` added is searchable and on disk.
    private func completing(_ work: () async throws -> AddReport) async throws -> AddReport {
        let report = try await work()
        try await library.searchIndex.catchUp()
        try await library.facetIndex.catchUp()
        try await library.database.synchronize()
        return report
    }
}

extension Array where Element: Sendable {
    /// Adds several things at once, politely, and gives a report for each, in order. An error becomes a failure.
    func addEach(
        host: (Element) -> String, progress: BatchProgress?,
        _ add: @escaping @Sendable (Element) async throws -> AddReport
    ) async throws -> [AddReport] {
        try await politeMap(
            atOnce: FeedFetcher.feedsAtOnce, perHost: FeedFetcher.feedsPerHost, host: host,
            progress: { progress?($0, count) },
            { element in
                do { return try await add(element) } catch { return AddReport(failure: Failure(error)) }
            })
    }
}
