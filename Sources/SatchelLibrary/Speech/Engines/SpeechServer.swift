import Foundation
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelKit

/// Any server with OpenAI's transcription route.
struct SpeechServer: SpeechEngine {
    private static let route = "/audio/transcriptions"
    private static let answerLimit = 16 << 20

    let address: WebAddress
    let model: String
    let key: String?
    let makeClient: @Sendable () -> HTTPClient

    func segments(in clip: SoundClip, language: String?) async throws -> [SpeechSegment] {
        let response = try await makeClient().fetch(request(for: clip, language: language), limit: Self.answerLimit)
        let status = response.head.status
        guard status != 401, status != 403 else { throw SpeechError.badKey }
        let answer = try? JSONDecoder().decode(JSONFields.self, from: Data(response.body))
        // whisper-server says so with a 200. Being busy or away is left to look like any server's, and is tried again.
        let isBusy = status > 500 || response.head.retryAfter != nil
        if let reason = answer?.text("error") ?? answer?["error"]?.text("message") ?? answer?.text("detail"), !isBusy {
            throw SpeechError.refused(String((key.map { reason.replacing($0, with: "…") } ?? reason).prefix(300)))
        }
        guard response.head.isSuccess else { throw response.failure }
        guard let segments = answer.flatMap(SpeechSegment.read(openAI:)) else { throw SpeechError.unreadableAnswer }
        return segments
    }

    private func request(for clip: SoundClip, language: String?) -> HTTPRequest {
        var target = address
        if !target.path.hasSuffix(Self.route) {
            target.path = (target.path.hasSuffix("/") ? String(target.path.dropLast()) : target.path) + Self.route
        }
        let boundary = UUID().uuidString
        let opening = { (name: String) in "--\(boundary)\r\nContent-Disposition: form-data; name=\"\(name)\"" }
        let fields =
            [("model", model), ("response_format", "verbose_json")] + (language.map { [("language", $0)] } ?? [])
        let head =
            fields.map { "\(opening($0))\r\n\r\n\($1)\r\n" }.joined()
            + "\(opening("file")); filename=\"piece.wav\"\r\nContent-Type: audio/wav\r\n\r\n"

        var request = HTTPRequest(target, headers: ["Content-Type": "multipart/form-data; boundary=\(boundary)"])
        request.headers["Authorization"] = key.map { "Bearer " + $0 }
        request.body = Data(head.utf8) + clip.wave + Data("\r\n--\(boundary)--\r\n".utf8)
        // It says nothing until it has finished, and a small computer is slower than the speaker.
        request.idleTimeout = .seconds(60 + clip.seconds * 4)
        request.totalTimeout = request.idleTimeout
        return request
    }
}
