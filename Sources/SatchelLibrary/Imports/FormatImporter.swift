import SatchelBase
import SatchelFormats

/// Recognises one kind of file by its content, and adds what it holds. `Features.importers` lists them.
///
/// Implement the method that suits the format. Each returns nil, having written nothing, for what is not its own.
/// Prefer a plan, which gives the format `inspect` and a preview.
protocol FormatImporter: Sendable {
    /// By its first bytes, whether `plan(for:scratch:)` should look at a file.
    func mayPlan(for file: FileToImport) -> Bool

    /// For a database or an archive. This call blocks.
    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan?

    /// For a list from anywhere, which `FeedDocument` has recognised.
    func plan(for document: DocumentToImport) -> ImportPlan?

    /// For a file on this computer or an upload, before it is read as text.
    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport?

    /// For a folder on this computer that is really one document.
    func add(folder: String, with importer: Importer) async throws -> AddReport?

    /// For a document from anywhere, which `FeedDocument` has recognised.
    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?

    /// What was added from an address before, if there is no need to fetch it again.
    func alreadyAdded(from address: WebAddress, with importer: Importer) async throws -> AddReport?
}

extension FormatImporter {
    func mayPlan(for file: FileToImport) -> Bool { false }

    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan? { nil }

    func plan(for document: DocumentToImport) -> ImportPlan? { nil }

    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport? { nil }

    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    { nil }

    func add(folder: String, with importer: Importer) async throws -> AddReport? { nil }

    func alreadyAdded(from address: WebAddress, with importer: Importer) async throws -> AddReport? { nil }
}

struct FileToImport: Sendable {
    let path: String
    /// Its own name, which an upload may lack.
    let name: String
    /// What errors call it.
    let label: String
    /// Its first kilobyte.
    let opening: [UInt8]
    /// Puts the file at a path in the library: an upload is moved, and any other is copied. It blocks.
    let keep: @Sendable (_ destination: String) throws -> Void

    /// Nil if no file is at the path.
    ///
    /// - Parameter original: The path that it stands for, if it is a temporary file.
    init?(path: String, standingFor original: String? = nil) throws {
        guard File.size(path) != nil, !File.isFolder(path) else { return nil }
        self.path = path
        name = File.name(of: original ?? path)
        label = original ?? path
        opening = try File(path).read(upTo: 1024)
        keep = { try File.copy(path, to: $0) }
    }

    init(_ upload: IncomingFile, name: String) {
        path = upload.path
        self.name = name
        label = name.nonEmpty ?? t("the uploaded file")
        opening = upload.opening
        keep = { try upload.move(to: $0) }
    }

    /// Nil for text.
    var format: FileFormat? { FileFormat(recognizing: opening) }

    /// Reads it whole, as a feed or a list. This call blocks.
    func document(sizeLimit: Int) throws -> DocumentToImport {
        let size = File.size(path) ?? 0
        guard size <= sizeLimit else { throw ImportError.tooLarge(limit: sizeLimit).about(label) }
        do {
            // A binary format that no importer has taken is refused by its first bytes.
            let bytes = format == nil || format == .gzip ? try File(path).read(upTo: size) : opening
            return DocumentToImport(content: try FeedDocument(bytes), address: nil, label: label)
        } catch let error as FeedError {
            throw ImportError.explaining(error).about(label)
        }
    }
}

struct DocumentToImport: Sendable {
    let content: FeedDocument
    /// Nil for an upload.
    let address: WebAddress?
    /// What errors call it.
    let label: String
}
