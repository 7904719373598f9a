import SQLite
import SatchelBase
import SatchelFiles

/// The library's speech to text, which is off until the owner names a server or a model.
package struct Speech: Sendable {
    package struct Status: Encodable, Sendable {
        /// Why nothing can be transcribed; nil if it can.
        package let problem: ErrorRecord?
        /// The host that audio is sent to; nil if it stays on this computer.
        package let server: String?
        package let hasWhisper: Bool
        /// Of a model that is being downloaded.
        package let downloadPercent: Int?
        package let downloadError: ErrorRecord?
    }

    let library: Library

    package func status() async throws -> Status {
        let settings = try await library.settings.current()
        let download = try await library.database.read { db in
            try db.first("SELECT progress, state, error FROM job WHERE \(Job.ID(.speechModel).matches)") {
                (
                    percent: try $0.next(Int.self), state: try $0.next(Job.State.self),
                    error: $0.optional(ErrorRecord.self)
                )
            }
        }
        var problem: ErrorRecord?
        do { _ = try engine(for: settings) } catch { problem = ErrorRecord(error) }
        return Status(
            problem: problem, server: settings[.speechURL].map { WebAddress($0).host },
            hasWhisper: WhisperProgram.installed != nil,
            downloadPercent: download?.state == .queued && download?.error == nil ? download?.percent : nil,
            downloadError: download?.error)
    }

    /// Makes it the model for `whisper-cli`, and has it downloaded in the background.
    package func download(_ model: SpeechModel) async throws {
        try await library.settings.update([.speechModel: model.fileName])
        try await library.database.write { try JobStore(db: $0).enqueue(Job.ID(.speechModel), now: library.now()) }
    }

    /// What the engine hears in the first seconds of a recording in English.
    package func test(with recording: [UInt8]) async throws -> String {
        let engine = try await engine()
        let work = try WorkFolder(in: library.folder.scratch)
        defer { withExtendedLifetime(work) {} }
        try File.write(recording, to: work.path + "/sample")
        let clip = try await SoundClip(of: work.path + "/sample", from: 0, length: 8)
        return try await engine.speech(in: clip, startingAt: 0, language: "en").map(\.text).joined(separator: " ")
    }

    /// Throws what is missing.
    func engine() async throws -> any SpeechEngine {
        try engine(for: await library.settings.current())
    }

    func engine(for settings: Settings.Values) throws -> any SpeechEngine {
        guard settings[.speechURL] ?? settings[.speechModel] != nil else { throw SpeechError.notSetUp }
        guard FFmpeg.isInstalled else { throw SoundError.notInstalled }
        if let url = settings[.speechURL] {
            return SpeechServer(
                address: WebAddress(url), model: settings[.speechModel] ?? "whisper-1", key: settings[.speechKey],
                makeClient: library.makeTrustedClient ?? { [library] in library.client })
        }
        guard let program = WhisperProgram.installed else { throw SpeechError.programMissing }
        let name = settings[.speechModel] ?? ""
        guard let path = [library.folder.speechModels + "/" + name, File.absolutePath(name)].first(where: File.exists)
        else {
            throw SpeechError.modelMissing
        }
        return WhisperProgram(program: program, modelPath: path, scratch: library.folder.scratch)
    }
}
