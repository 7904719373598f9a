import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Playing, downloading and artwork.
enum MediaRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/items/{id}/file") { context in
            let file = try await context.playback.file(
                of: context.parameter, part: context.query.number("part", in: 0...Int.max),
                format: context.query.choice("format"))
            return try await send(file, for: context.request)
        },
        Route("GET /api/v1/items/{id}/stream") { context in
            try await send(
                context.playback.stream(of: context.parameter, relayed: context.query["relay"] == "true"),
                for: context.request)
        },
        Route("GET /api/v1/items/{id}/chapters") { try .json(await $0.playback.chapters(of: $0.parameter)) },

        Route("GET /api/v1/downloads") { try .items(await $0.downloads.unfinished()) },
        Route("PUT /api/v1/items/{id}/download") { context in
            let newest = try context.query.number("newest", in: 1...1000) ?? 1
            return try .items(await context.downloads.enqueue(context.parameter, newest: newest))
        },
        Route("POST /api/v1/items/{id}/download/pause") { context in
            try await context.downloads.pause(context.parameter)
            return .done
        },
        Route("DELETE /api/v1/items/{id}/download") { context in
            try await context.downloads.discard(context.parameter)
            return .done
        },

        Route("GET /api/v1/artwork") { context in
            let url = try context.query.required("url")
            if let hotlink = hotlink(url) { return hotlink }
            return .image(try await context.library.artwork.image(at: url, size: context.imageSize()))
        },
        Route("GET /api/v1/items/{id}/artwork") { context in
            if let hotlink = try await context.items.item(context.parameter).imageURL.flatMap(hotlink) {
                return hotlink
            }
            return .image(
                try await context.library.artwork.image(
                    of: context.parameter, for: context.user, size: context.imageSize()))
        },
        .owners("DELETE /api/v1/artwork") { context in
            await context.library.artwork.flush(context.query["url"])
            return .done
        },
    ]

    static func send(_ stream: Playback.Stream, for request: Request) async throws -> Response {
        switch stream {
        case .local(let media): try await send(media, for: request)
        case .direct(let url): .redirect(to: url, status: 302)
        case .relayed(let media):
            Response(for: request, type: media.mediaType, length: media.length, entityTag: nil) { range in
                .stream(length: range.count) { try await media.read(range, into: $0) }
            }.sandboxed
        }
    }

    static func send(_ media: Playback.LocalMedia, for request: Request) async throws -> Response {
        guard let file = try await blocking({ OpenFile(path: media.path) }) else {
            throw Problem.fileMissing
        }
        let response = Response(for: request, type: media.mediaType, file: file).setting(
            "Cache-Control", "private, no-cache")
        // A browser's own PDF viewer does not start in a sandbox, and runs apart from the page anyway.
        return media.mediaType == BookFormat.pdf.mediaType ? response : response.sandboxed
    }

    private static func hotlink(_ url: String) -> Response? {
        Artwork.isHotlinked(url) ? .redirect(to: WebAddress(url).escaped.text, status: 302) : nil
    }
}

extension UserContext {
    func imageSize() throws -> Int? {
        try base.query.number("size", in: 1...Int.max)
    }
}

extension Response {
    static func image(_ image: Artwork.Image) -> Response {
        Response(type: image.mediaType, bytes: image.data).sandboxed.setting("Cache-Control", "private, max-age=86400")
    }

    /// For bytes that someone else made: opened on their own, they can run nothing and reach nothing.
    fileprivate var sandboxed: Response {
        setting(
            "Content-Security-Policy", "sandbox allow-same-origin; default-src 'none'; media-src 'self'; img-src 'self'"
        )
        .setting("Cross-Origin-Resource-Policy", "same-origin")
    }
}
