import EmbeddedFiles
import HTTPServer
import SatchelBase
import SatchelFormats
import SatchelLibrary
import SatchelModel

/// Transcripts, speech to text, and jumps between a book and its audiobook.
enum SpeechRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/items/{id}/transcript") { try .json(await $0.transcripts.cues(of: $0.parameter)) },
        Route("GET /api/v1/items/{id}/transcript.vtt") { context in
            let part = try context.query.number("part", in: 0...Int.max)
            return .webVTT(try await context.transcripts.webVTT(of: context.parameter, part: part))
        },
        Route("GET /api/v1/items/{id}/transcription") { try .json(await $0.transcripts.status(of: $0.parameter)) },
        Route("PUT /api/v1/items/{id}/transcription") { context in
            if try context.query.flag("again") == true {
                try await context.transcripts.discardMachines(context.parameter)
            }
            try await context.transcripts.request(context.parameter)
            return try .json(await context.transcripts.status(of: context.parameter))
        },
        Route("DELETE /api/v1/items/{id}/transcription") { context in
            try await context.transcripts.cancel(context.parameter)
            return .done
        },

        Route("GET /api/v1/items/{id}/alignment") {
            try .json(await $0.library.pairs(of: $0.user).map(of: $0.parameter))
        },
        Route("POST /api/v1/items/{id}/alignment", jump),

        .owners("GET /api/v1/speech") { try .json(await $0.library.speech.status()) },
        .owners("POST /api/v1/speech/test") { try .json(["text": await $0.testSpeech()]) },
        .owners("PUT /api/v1/speech/model") { context in
            let model: SpeechModel? = try await context.base.input().choice("model")
            try await context.library.speech.download(model ?? .base)
            return try .json(await context.library.speech.status())
        },
    ]

    @Sendable private static func jump(_ context: UserContext) async throws -> Response {
        let pairs = context.library.pairs(of: context.user)
        let range = 0...Int(Int32.max)
        if let seconds = try context.query.number("seconds", in: range) {
            return try .json(await pairs.jump(fromSeconds: Double(seconds), in: context.parameter))
        }
        let location = BookLocation(
            section: try context.query.number("section", in: range) ?? 0,
            offset: try context.query.number("offset", in: range))
        return try .json(await pairs.jump(from: location, in: context.parameter))
    }
}

extension UserContext {
    /// What the engine hears at the start of the sample show.
    func testSpeech() async throws -> String {
        let sample = EmbeddedFiles.all(under: "examples/sample-show").first { $0.name == "1-welcome.mp3" }
        return try await base.library.speech.test(with: sample?.bytes ?? [])
    }
}

extension Response {
    static func webVTT(_ text: String) -> Response { Response(type: WebVTT.mediaType, bytes: text.utf8) }
}
