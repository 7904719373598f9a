import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Takes a recording, or a ZIP file of them, as an audiobook. The files are copied into the library.
struct AudiobookImporter: FormatImporter {
    func add(_ file: FileToImport, with importer: Importer, progress: BatchProgress?) async throws -> AddReport? {
        let upload = AudiobookUpload(library: importer.library, user: importer.user)
        let nameExtension = file.name.fileExtension
        do {
            if AudiobookName.lockedExtensions.contains(nameExtension) { throw BookError.locked }
            if file.format == .zip { return try await addArchive(file, to: upload) }
            let isNamedAsSound = AudiobookName.fileExtensions.contains(nameExtension)
            guard let format = file.format, format.isSound || format.isPlayable && isNamedAsSound else { return nil }
            return try await upload.add([file], named: file.name.withoutFileExtension)
        } catch let error as BookError {
            throw error.about(file.label)
        }
    }

    /// Nil unless it holds recordings, and is no EPUB.
    private func addArchive(_ file: FileToImport, to upload: AudiobookUpload) async throws -> AddReport? {
        let names = try await blocking { try Archive.names(in: file.path) }
        guard names.contains(where: Self.isRecording), !names.contains("META-INF/container.xml"),
            BookFormat(fileName: file.name) == nil
        else { return nil }

        let library = upload.library
        let extracted = try await blocking { try Self.extractRecordings(from: file.path, into: library) }
        defer { for (_, file) in extracted { file.discard() } }
        let books = Dictionary(grouping: extracted.sortedNaturally(by: \.name)) { Self.book(holding: $0.name) }
        var reports: [AddReport] = []
        for (folder, recordings) in books.sorted(by: { $0.key < $1.key }) {
            let files = recordings.map { name, file in
                let parent = File.parent(of: name)
                return FileToImport(
                    file, name: (parent == folder ? "" : File.name(of: parent) + " - ") + File.name(of: name))
            }
            let location = books.count > 1 ? folder.nonEmpty : nil
            reports.append(try await upload.add(files, named: location ?? file.name.withoutFileExtension))
        }
        return AddReport(merging: reports)
    }

    /// The folder of the archive that a recording is in, or that its disc is in.
    private static func book(holding path: String) -> String {
        let folder = File.parent(of: path)
        return AudiobookName.disc(File.name(of: folder)) == nil ? folder : File.parent(of: folder)
    }

    static func isRecording(_ path: String) -> Bool {
        AudiobookName.fileExtensions.contains(path.fileExtension) && !File.name(of: path).hasPrefix(".")
    }

    private static func extractRecordings(from path: String, into library: Library) throws
        -> [(name: String, file: IncomingFile)]
    {
        var files: [(name: String, file: IncomingFile)] = []
        do {
            try Archive.read(path) { name, size in
                guard isRecording(name) else { return { _ in } }
                let file = try IncomingFile(in: library.folder)
                files.append((name, file))
                guard File.freeSpace(at: file.path) - library.diskReserve >= size else {
                    throw FileError.diskFull(file.path)
                }
                return { try file.append(Array($0)) }
            }
            return files
        } catch {
            for (_, file) in files { file.discard() }
            throw (error as? Archive.Fault).map { BookError.damaged(Message(verbatim: $0.description)) } ?? error
        }
    }
}

extension FileFormat {
    fileprivate var isSound: Bool { mediaType.hasPrefix("audio/") }
}
