import Foundation
import SatchelBase
import SatchelFormats

/// Adds things to a user's library. It asks the services about a link and the importers about a file, and takes
/// whatever is left for a feed.
package struct Importer: Sendable {
    /// What `receive` has made of an upload.
    package enum Received: Sendable {
        /// A list or a history, of which nothing has been added yet.
        case planned(ImportPlan)
        case added(AddReport)
    }

    let library: Library
    let user: User
    let services: Services
    let feeds: FeedImporter
    /// Whether a folder's books go to every user.
    package var sharesFolders = false
    /// Whose history to take from a file that holds several users.
    package var account: String?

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

    /// Adds an uploaded book, list or history. It cannot name local files.
    package func add(upload: Upload) async throws -> AddReport {
        switch try await receive(upload) {
        case .planned(let plan): try await add(plan)
        case .added(let report): report
        }
    }

    /// Reads a list or a history, to be shown before it is added. Anything else, such as a book, is added at once.
    package func receive(_ upload: Upload) async throws -> Received {
        try await upload.withSavedFile(in: library) { saved, name in
            let file = FileToImport(saved, name: name)
            if let plan = try await ImportPlan.reading(file, scratch: library.folder.incoming) { return .planned(plan) }
            if let report = try await addFile(file, progress: nil) { return .added(try await completing { report }) }
            let document = try await ImportPlan.parsing.run {
                try await blocking { try file.document(sizeLimit: Upload.listLimit) }
            }
            if let plan = ImportPlan(document) { return .planned(plan) }
            guard let report = try await addDocument(document, progress: nil) else {
                throw Self.refusal(of: document.content, format: file.format).about(file.label)
            }
            return .added(try await completing { report })
        }
    }

    package func add(_ plan: ImportPlan, progress: BatchProgress? = nil) async throws -> AddReport {
        try await completing { try await carryOut(plan, progress: progress) }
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
        if let file = try address.filePath.flatMap({ try FileToImport(path: $0) }) {
            if let plan = try await ImportPlan.reading(file, scratch: library.folder.incoming) {
                return try await carryOut(plan, progress: progress)
            }
            if let report = try await addFile(file, progress: progress) { return report }
        }
        if let report = try await firstReport({ try await $0.alreadyAdded(from: address, with: self) }) {
            return report
        }
        return try await ImportError.explainingFile(at: address) {
            try await feeds.subscribe(to: source) { content in
                let document = DocumentToImport(content: content, address: address, label: address.displayName)
                return try await addDocument(document, progress: progress)
            }
        }
    }

    /// The parts share one progress bar equally.
    private func carryOut(_ plan: ImportPlan, progress: BatchProgress?) async throws -> AddReport {
        let parts = try plan.parts(for: account)
        var reports: [AddReport] = []
        for (index, part) in parts.enumerated() {
            let share: BatchProgress = { done, total in
                progress?(index * 100 + done * 100 / max(total, 1), parts.count * 100)
            }
            reports.append(try await part.content.add(with: self, progress: parts.count > 1 ? share : progress))
        }
        var report = AddReport(merging: reports)
        report.omissions += plan.omissions
        report.failures += plan.failures
        return Self.failingIfFruitless(report, of: plan.label)
    }

    private static func failingIfFruitless(_ report: AddReport, of label: String) -> AddReport {
        var report = report
        if report.isFruitless, report.failures.isEmpty {
            report.failures = [Failure(ImportError.nothingToAdd.about(label))]
        }
        return report
    }

    /// For an upload that no importer takes.
    private static func refusal(of document: FeedDocument, format: FileFormat?) -> any CodedError {
        if case .feed = document {
            return LibraryError.invalid(
                Message("this is a feed; add it by its address, so that it can be refreshed"), code: .unknownFormat)
        }
        return ImportError.explaining(format.map(FeedError.binary) ?? .webPage)
    }

    private func addFile(_ file: FileToImport, progress: BatchProgress?) async throws -> AddReport? {
        let report = try await firstReport { try await $0.add(file, with: self, progress: progress) }
        return report.map { Self.failingIfFruitless($0, of: file.label) }
    }

    /// Nil for a feed or a web page.
    private func addDocument(_ document: DocumentToImport, progress: BatchProgress?) async throws -> AddReport? {
        if let plan = ImportPlan(document) { return try await carryOut(plan, progress: progress) }
        if case .book(let bytes, _) = document.content, let address = document.address {
            return try await add(upload: Upload(bytes, name: File.name(of: address.path).percentDecoded))
        }
        let report = try await firstReport { try await $0.add(document, with: self, progress: progress) }
        return report.map { Self.failingIfFruitless($0, of: document.label) }
    }

    private func firstReport(_ ask: (any FormatImporter) async throws -> AddReport?) async throws -> AddReport? {
        for importer in Features.importers {
            if let report = try await ask(importer) { return report }
        }
        return nil
    }

    /// Returns when what `work` added is searchable and on disk.
    private func completing(_ work: () async throws -> AddReport) async throws -> AddReport {
        let report = try await work()
        if report.entries.contains(where: \.item.kind.isShelved) { try await library.applyHistoryWaitingForBooks() }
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
