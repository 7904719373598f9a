import Foundation
import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A playlist, a tag or Up next as a podcast. The token is in the address, because that is all that every podcast app can send.
enum PrivateFeedRoutes {
    static let all: [Route] = [
        .open("GET /feeds/{token}/satchel.xml", feed),
        .open("GET /feeds/{token}/media/{file}") { context in
            let grant = try await context.feedGrant()
            let (id, part) = context.feedFile
            let playback = context.library.playback(for: grant.user)
            guard try await context.library.privateFeed(for: grant).episode(id).file == nil else {
                return try await MediaRoutes.send(playback.file(of: id, part: part), for: context.request)
            }
            return try await MediaRoutes.send(playback.stream(of: id, relayed: false), for: context.request)
        },
        .open("GET /feeds/{token}/covers/{file}", cover),
        .open("GET /feeds/{token}/transcripts/{file}") { context in
            let grant = try await context.feedGrant()
            let (id, part) = context.feedFile
            let episode = try await context.library.privateFeed(for: grant).episode(id)
            return .webVTT(try await context.library.transcripts(for: grant.user).webVTT(of: episode.id, part: part))
        },
    ]

    static func link(token: String) -> Link { Link("feeds", token, "satchel.xml") }

    @Sendable private static func feed(_ context: RequestContext) async throws -> Response {
        let (feed, origin) = (
            context.library.privateFeed(for: try await context.feedGrant()), try await context.publicOrigin
        )
        let base = origin + Link("feeds", context.parameter).text
        let items = try await feed.entries().flatMap { entry in
            entry.episode.kind == .audiobook ? parts(of: entry, base: base) : [item(entry, base: base)]
        }
        let document: HTML = """
            <rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel>
            <title>\(try await feed.title()) (Satchel)</title><link>\(origin)/</link><description>From your Satchel library.</description>
            <itunes:block>Yes</itunes:block><itunes:author>Satchel</itunes:author>
            <itunes:image href="\(origin)\(Assets.path("icons/1400.png"))"/>
            \(items)</channel></rss>
            """
        let response = Response.xml(document, type: "application/rss+xml; charset=utf-8")
        guard case .bytes(let bytes) = response.body else { return response }
        let version = Secret.hash(String(decoding: bytes, as: UTF8.self))
        return Response(
            for: context.request, type: "application/rss+xml; charset=utf-8", length: bytes.count,
            entityTag: "\"\(version)\""
        ) {
            .bytes(Array(bytes[$0]))
        }
    }

    @Sendable private static func cover(_ context: RequestContext) async throws -> Response {
        let grant = try await context.feedGrant()
        let book = try await context.library.privateFeed(for: grant).episode(context.feedFile.id)
        var artwork = context.library.artwork
        artwork.format = .jpeg
        return .image(try await artwork.image(of: book.id, for: grant.user, size: Artwork.sizes.last))
    }

    /// Apps sort by date, so each part is a minute later than the one before it.
    private static func parts(of entry: PrivateFeed.Entry, base: String) -> [HTML] {
        let book = entry.episode
        let count = entry.partExtensions.count
        let cover: HTML? = book.book?.hasCover == true ? "<itunes:image href='\(base)/covers/\(book.id).jpg'/>" : nil
        let parts = book.book?.parts ?? []
        return zip(parts, entry.partExtensions).enumerated().map { index, file in
            let (part, fileExtension) = file
            let format = FileFormat(rawValue: fileExtension) ?? (fileExtension == "oga" ? .ogg : .m4a)
            let title = count == 1 ? book.title : "\(book.title) (\(index + 1)/\(count))"
            let date = entry.date - Double(count - 1 - index) * 60
            return """
                <item><title>\(title)</title><guid isPermaLink="false">satchel:\(book.id)-\(index)</guid><pubDate>\(Timestamp.rfc2822(date))</pubDate>
                <enclosure url="\(base)/media/\(book.id)-\(index).\(format.rawValue)" length="\(part.bytes)" type="\(format.mediaType)"/>
                <itunes:author>\(book.creators.joined(separator: ", "))</itunes:author><itunes:episode>\(index + 1)</itunes:episode>\
                \(with: part.durationSeconds, { "<itunes:duration>\(Int($0.rounded()))</itunes:duration>" })\
                \(cover)\(transcript(of: book, named: "\(book.id)-\(index)", base: base))\(with: entry.notes, { "<description>\($0)</description>" })</item>

                """
        }
    }

    private static func transcript(of item: LibraryItem, named name: String, base: String) -> HTML? {
        guard item.transcriptOrigin != nil || item.episode?.transcripts != nil else { return nil }
        return "<podcast:transcript url='\(base)/transcripts/\(name).vtt' type='text/vtt'/>"
    }

    /// Apple wants an address that ends in a real extension.
    private static func item(_ entry: PrivateFeed.Entry, base: String) -> HTML {
        let (episode, id) = (entry.episode, entry.episode.id)
        let named = [episode.file, episode.mediaURL].firstValue {
            $0.flatMap { WebAddress($0).pathExtension }.flatMap(FileFormat.init(rawValue:))
        }
        let typed = FileFormat.allCases.first { $0.mediaType == episode.mediaType }
        let format = [named, typed].compactMap { $0 }.first(where: \.isPlayable) ?? .mp3
        let isImagePublic = !episode.imageNeedsPassword && WebAddress(episode.imageURL ?? "").isHTTP
        let image = isImagePublic ? episode.imageURL.map { WebAddress($0).escaped.text } : nil
        return """
            <item><title>\(episode.title)</title><guid isPermaLink="false">satchel:\(id)</guid><pubDate>\(Timestamp.rfc2822(entry.date))</pubDate>
            <enclosure url="\(base)/media/\(id).\(format.rawValue)" length="\(entry.bytes ?? 0)" type="\(format.mediaType)"/>
            \(with: episode.parentTitle, { "<itunes:author>\($0)</itunes:author>" })\(with: image, { "<itunes:image href='\($0)'/>" })\
            \(with: episode.durationSeconds, { "<itunes:duration>\($0)</itunes:duration>" })\(transcript(of: episode, named: id, base: base))\(with: entry.notes, { "<description>\($0)</description>" })</item>

            """
    }
}

extension RequestContext {
    /// From a name such as `k3x9.mp3`, or `k3x9-2.mp3` for a part of an audiobook.
    fileprivate var feedFile: (id: String, part: Int?) {
        let name = (parameters.last ?? "").prefix { $0 != "." }.split(separator: "-")
        return (String(name.first ?? ""), name.dropFirst().first.flatMap { Int($0) })
    }
}
