import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct TranscriberTests {
    static let route = "https://speech.example/v1/audio/transcriptions"
    static let key = "sk-hunter2"

    let fixture: Fixture
    var transcripts: Transcripts { fixture.library.transcripts(for: .owner) }

    init() async throws {
        fixture = try Fixture()
        try await fixture.library.settings.update([.speechURL: "https://speech.example/v1/", .speechKey: Self.key])
    }

    /// An answer with a segment for each text, two seconds apart.
    func hearing(_ texts: String...) -> Reply {
        let segments = texts.enumerated().map {
            #"{"start": \#($0 * 2 + 1), "end": \#($0 * 2 + 2), "text": " \#($1)"}"#
        }
        return .text(#"{"segments": [\#(segments.joined(separator: ","))]}"#)
    }

    func recording(seconds: Int, isSilent: Bool = false) async throws -> LibraryItem {
        fixture.web.serve("https://cdn.example/1.mp3", .file(wave(seconds: seconds, level: isSilent ? 128 : 200)))
        return try await fixture.subscribe(feed("<language>de-AT</language>", episode(1)))[0]
    }

    /// The error, if any.
    @discardableResult
    func transcribe(_ item: LibraryItem) async -> String? {
        do { _ = try await transcripts.transcribe(item.id) { _, _ in } } catch { return "\(error)" }
        return nil
    }

    func runDue() async throws {
        try await SpeechRules(library: fixture.library).apply()
        try await fixture.library.jobs.runDue(for: Transcriber(library: fixture.library))
    }

    @Test func aMachinesTranscriptCanBeMadeAgainAndKeepsItsAsides() async throws {
        let item = try await recording(seconds: 10)
        let said = ["He left (as she had feared) at dawn.", "What the f*** is this s***?"]
        fixture.web.serve(Self.route, hearing("Nonsense."), hearing("(wind blows) " + said[0], said[1]))
        await transcribe(item)
        try await transcripts.discardMachines(item.id)
        await transcribe(item)
        #expect(try await transcripts.cues(of: item.id).map(\.text) == said)
        #expect(try await fixture.search("nonsense").isEmpty)
    }

    @Test func aFailureCostsOnePieceAndTheRestFollowsInItsOwnTime() async throws {
        let item = try await recording(seconds: 400)
        fixture.web.serve(Self.route, hearing("A luna."), .text("", status: 503), hearing("A hawk."))
        #expect(await transcribe(item)?.contains("503") == true)
        let halfway = try await transcripts.status(of: item.id)
        let done = try #require(halfway.doneSeconds)
        #expect((280...300).contains(done) && halfway.totalSeconds == 400)
        #expect(try await fixture.reread(item).transcriptOrigin == nil)

        #expect(await transcribe(item) == nil)
        #expect(try await transcripts.cues(of: item.id).map(\.text) == ["A luna.", "A hawk."])
        #expect(try await abs((fixture.search("hawk").first?.match?.startSeconds ?? 0) - done - 1) < 0.1)
        #expect(try await fixture.reread(item).transcriptOrigin == .machine)
        #expect(try await transcripts.webVTT(of: item.id).contains("NOTE Made by a machine"))

        #expect(await transcribe(item) == nil)
        let requests = fixture.web.requests(Self.route)
        #expect(requests.count == 3)
        #expect(requests[0].headers["Authorization"] == "Bearer " + Self.key)
        #expect(
            String(decoding: (requests[0].body ?? Data()).prefix(600), as: UTF8.self).contains(
                "\"language\"\r\n\r\nde\r\n"))
    }

    @Test(arguments: [
        (200, #"{"error": "failed to read audio"}"#, "failed to read audio"),
        (400, #"{"error": {"message": "sk-hunter2 has no credit"}}"#, "has no credit"),
        (429, #"{"error": {"message": "quota exceeded"}}"#, "quota exceeded"),
        (404, #"{"detail": "no such model"}"#, "no such model"),
        (200, #"{"text": "Hello", "segments": []}"#, "no text with times"),
        (401, "", "refused its key"), (200, "<html>", "no text with times"),
        (200, #"{"text": "Hello"}"#, "no text with times"),
        (200, #"{"segments": [{"start": 1e300, "end": 1e301, "text": "Hello"}]}"#, "no text with times"),
    ])
    func aBadAnswerIsNamedAndStoresNothing(status: Int, body: String, cause: String) async throws {
        fixture.web.serve(Self.route, .text(body, status: status))
        let error = try #require(await transcribe(recording(seconds: 5)))
        #expect(error.contains(cause) && !error.contains(Self.key), "\(error)")
        #expect(try await fixture.count("transcript") == 0)
    }

    @Test func silenceIsNotSentAndMusicMakesNoText() async throws {
        fixture.web.serve(
            Self.route, hearing("[MUSIC]", "♪ la la ♪", "Thanks for watching!", "Moths. (applause)", "Moths."))
        let silent = try await recording(seconds: 12, isSilent: true)
        #expect(await transcribe(silent) == nil)
        #expect(fixture.web.requests(Self.route).isEmpty)

        // The sound differs when it is downloaded again, so the transcript is made again.
        try await fixture.library.downloads(of: .owner).discard(silent.id)
        fixture.web.serve("https://cdn.example/1.mp3", .file(wave(seconds: 13, level: 200)))
        _ = try await fixture.download(silent)
        #expect(await transcribe(silent) == nil)
        #expect(try await transcripts.cues(of: silent.id).map(\.text) == ["Moths."])
    }

    @Test func aRuleChoosesNothingUntilItIsOnAndNothingThatWasCancelled() async throws {
        fixture.web.serve(Self.route, hearing("A luna."))
        let item = try await recording(seconds: 5)
        try await fixture.perform(.queue(rank: nil), on: item)
        try await runDue()
        #expect(try await transcripts.status(of: item.id).state == .none)

        try await fixture.library.settings.update([.transcribeQueue: "true"])
        try await SpeechRules(library: fixture.library).apply()
        #expect(try await transcripts.status(of: item.id).state == .waiting)
        try await transcripts.cancel(item.id)
        try await runDue()
        #expect(fixture.web.requests(Self.route).isEmpty)

        try await transcripts.request(item.id)
        try await runDue()
        #expect(try await transcripts.status(of: item.id).state == .ready)
    }

    @Test(arguments: [("tag", #""tag": "Favorite""#, false), ("preferences", #""transcribe": true"#, true)])
    func favoritesAndChosenShowsAreTranscribed(type: String, fields: String, isOnShow: Bool) async throws {
        fixture.web.serve(Self.route, hearing("A luna."))
        let item = try await recording(seconds: 5)
        try await fixture.library.settings.update([.transcribeFavorites: "true"])
        try await fixture.send(type, #""item": "\#(isOnShow ? fixture.shows()[0].id : item.id)", \#(fields)"#)
        try await runDue()
        #expect(try await fixture.search("luna").titles == ["Episode 1"])
    }

    @Test func withNoEngineNothingIsDownloaded() async throws {
        try await fixture.library.settings.update([.speechURL: ""])
        #expect(try await transcribe(recording(seconds: 5))?.contains("speech to text is off") == true)
        #expect(fixture.web.requests(".mp3").isEmpty)
    }

    @Test(arguments: [("lmgg and weights", true), ("<html>Sign in</html>", false)])
    func aDownloadedModelIsKeptOnlyIfItIsOne(body: String, isKept: Bool) async throws {
        fixture.web.serve(SpeechModel.tiny.address.text, .text(body))
        try await fixture.library.speech.download(.tiny)
        try await fixture.library.jobs.runDue(for: SpeechModelDownloader(library: fixture.library))
        #expect(File.exists(fixture.library.folder.speechModels + "/ggml-tiny.bin") == isKept)
        #expect(try await (fixture.library.speech.status().downloadError == nil) == isKept)
    }
}
