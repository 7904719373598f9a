import SatchelBase

/// Calibre's `ebook-convert`. Satchel works without it.
package enum BookConverter {
    private static let program = Program(named: "ebook-convert")

    package static var isInstalled: Bool { program != nil }

    /// Writes an EPUB. Both paths are absolute, and their extensions name the formats.
    ///
    /// - Parameter scratch: An empty folder for the program's settings and temporary files.
    package static func convert(_ path: String, to destination: String, scratch: String) async throws {
        guard let program else {
            throw ErrorRecord(.missingProgram, Message("Calibre's ebook-convert is not installed on the server"))
        }
        // Taken for Markdown, a text could name pictures on this computer, which would be put into the book.
        let options = path.fileExtension == "txt" ? ["--formatting-type=plain"] : []
        let environment = ["HOME=\(scratch)", "TMPDIR=\(scratch)", "LANG=C.UTF-8", "QT_QPA_PLATFORM=offscreen"]
        let outcome = try await program.runInBackground(
            [path, destination, "--no-default-epub-cover"] + options, environment: environment,
            timeLimit: .seconds(600))
        guard !outcome.succeeded else { return }
        let isLocked = String(decoding: outcome.log, as: UTF8.self).contains("DRMError")
        // What the program says is left out, since it names paths on this computer.
        throw isLocked ? BookError.locked : BookError.damaged(Message("ebook-convert cannot read it"))
    }
}
