import SatchelBase
import SatchelFormats

/// Recognises one kind of file by its content, and adds what it holds. `Features.importers` lists them.
///
/// Implement the method that suits the format. Each returns nil, having written nothing, for what is not its own.
protocol FormatImporter: Sendable {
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
}

struct DocumentToImport: Sendable {
    let content: FeedDocument
    /// Nil for an upload.
    let address: WebAddress?
    /// What errors call it.
    let label: String
}
