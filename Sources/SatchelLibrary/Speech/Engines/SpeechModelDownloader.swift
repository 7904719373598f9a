import Foundation
import SQLite
import SatchelBase
import SatchelKit

extension Job.Kind {
    static let speechModel = Job.Kind(rawValue: "speech model")
}

/// One of whisper.cpp's models.
package enum SpeechModel: String, CaseIterable, Sendable {
    case tiny, base, small
    case turbo = "large-v3-turbo-q5_0"

    /// Roughly.
    package var megabytes: Int {
        switch self {
        case .tiny: 78
        case .base: 148
        case .small: 488
        case .turbo: 574
        }
    }

    package var fileName: String { "ggml-\(rawValue).bin" }

    var address: WebAddress { WebAddress("https://huggingface.co/ggerganov/whisper.cpp/resolve/main/" + fileName) }
}

/// Downloads the model that the settings name. Its job's progress is in percent.
struct SpeechModelDownloader: JobHandler {
    private static let signature = Array("lmgg".utf8)

    let kind = Job.Kind.speechModel
    let title = Message("Downloading a speech model")
    let limitPerUser = 1

    let library: Library

    func jobs(where isDue: SQL, in db: Connection) throws -> [Job] {
        try db.exists("SELECT 1 FROM job j WHERE \(isDue)") ? [Job(id: Job.ID(kind))] : []
    }

    func run(_ job: Job, backoff _: HostBackoff) async throws {
        do {
            // The owner may choose another while one is on its way.
            while let model = try await missingModel() { try await download(model, for: job.id) }
            try await library.database.write { try JobStore(db: $0).remove(job.id) }
        } catch let error where !Task.isCancelled {
            try await library.database.write {
                try JobStore(db: $0).recordFailure(error, of: job.id, now: library.now())
            }
        }
    }

    private func missingModel() async throws -> SpeechModel? {
        let name = try await library.settings.current()[.speechModel]
        return SpeechModel.allCases.first {
            $0.fileName == name && !File.exists(library.folder.speechModels + "/" + $0.fileName)
        }
    }

    private func download(_ model: SpeechModel, for job: Job.ID) async throws {
        let work = try WorkFolder(in: library.folder.speechModels)
        defer { withExtendedLifetime(work) {} }
        let file = try IncomingFile(inFolder: work.path)
        let expected = model.megabytes * 1_000_000
        guard File.freeSpace(at: file.path) - library.diskReserve >= expected else {
            throw FileError.diskFull(file.path)
        }
        let reporting = Task {
            while true {
                try await library.database.write(.relaxed) {
                    try JobStore(db: $0).setProgress(min(file.size * 100 / expected, 99), of: job)
                }
                try await Task.sleep(for: .seconds(1))
            }
        }
        defer { reporting.cancel() }

        var request = HTTPRequest(model.address)
        request.acceptsCompression = false
        request.totalTimeout = nil
        let response = try await library.client.stream(request) { head, address in
            guard head.isSuccess else { return nil }
            return { bytes in
                guard file.size <= expected * 2 else { throw FetchError(address, .tooLarge(limit: expected * 2)) }
                try file.append(Array(bytes))
            }
        }
        guard response.head.isSuccess else { throw response.failure }
        guard file.opening.starts(with: Self.signature) else {
            throw LibraryError.invalid(
                Message("this is not a model for whisper.cpp").about(model.address), code: .unknownFormat)
        }
        try await blocking { try file.move(to: library.folder.speechModels + "/" + model.fileName) }
    }
}
