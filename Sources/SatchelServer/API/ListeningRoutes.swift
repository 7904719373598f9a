import Foundation
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Playlists, statistics, preferences for listening, and the renditions that those call for.
enum ListeningRoutes {
    private struct Rendition: Encodable {
        let state: String
        var url: String?
        var cuts: [Cut]?
        var error: ErrorRecord?
        var code: ErrorCode?
    }

    static let all: [Route] = [
        Route("GET /api/v1/playlists") { try .json(["items": await $0.playlists.summaries()]) },
        Route("GET /api/v1/stats") { try .json(await $0.statistics()) },
        Route("GET /api/v1/preferences") { try .json(await $0.playback.settings()) },
        Route("PUT /api/v1/items/{id}/trimmed") { context in
            let state = try await context.playback.requestRendition(
                of: context.parameter, with: context.query.effects(), retrying: context.query.flag("retry") ?? false)
            return try describe(state, context)
        },
        Route("GET /api/v1/items/{id}/trimmed") { context in
            guard let state = try await context.playback.rendition(of: context.parameter, with: context.query.effects())
            else {
                throw LibraryError.notFound(Message("this rendition has not been made"))
            }
            return try describe(state, context)
        },
        Route("GET /api/v1/items/{id}/trimmed/file") { context in
            let file = try await context.playback.file(of: context.parameter, with: context.query.effects())
            return try await MediaRoutes.send(file, for: context.request)
        },
    ]

    private static func describe(_ state: RenditionState, _ context: UserContext) throws -> Response {
        switch state {
        case .waiting:
            return try .json(Rendition(state: "waiting"))
        case .failed(let error):
            return try .json(Rendition(state: "failed", error: error, code: error.errorCode))
        case .ready(_, let cuts):
            let file = Link.api("items", context.parameter, "trimmed", "file").with(try context.query.effects())
            return try .json(Rendition(state: "ready", url: file.text, cuts: cuts))
        }
    }
}

extension UserContext {
    func statistics() async throws -> Statistics {
        let offset = try base.query.number("utcOffsetMinutes", in: -840...840)
        return try await base.library.history(of: user).statistics(
            dayCount: base.query.number("days", in: 1...History.dayLimit) ?? 30,
            in: offset.flatMap { TimeZone(secondsFromGMT: $0 * 60) } ?? .current)
    }
}

extension Fields {
    fileprivate func effects() throws -> SoundEffects {
        let effects = SoundEffects(
            trimsSilence: try flag("trimSilence") ?? true, boostsVoice: try flag("boostVoice") ?? false)
        guard !effects.isEmpty else { throw Problem(.invalidValue, Message("trimSilence or boostVoice must be true")) }
        return effects
    }
}

extension Link {
    func with(_ effects: SoundEffects) -> Link {
        with("trimSilence", String(effects.trimsSilence)).with("boostVoice", String(effects.boostsVoice))
    }
}
