import Foundation
import HTTPServer
import SatchelBase
import SatchelModel

private let encoder = JSONEncoder.satchel()

extension Response {
    static let done = Response(status: 204)

    static func json(_ value: some Encodable, status: Int = 200) throws -> Response {
        Response(status: status, type: "application/json", bytes: try encoder.encode(value))
    }

    /// A file to save, which is made while it is sent.
    static func attachment(
        _ name: String, type: String, _ produce: @escaping @Sendable ((Data) async throws -> Void) async throws -> Void
    ) -> Response {
        Response(
            headers: ["Content-Type": type, "Content-Disposition": #"attachment; filename="\#(name)""#],
            body: .stream(length: nil) { write in try await produce { try await write(Array($0)) } })
    }

    static func items(_ items: [LibraryItem]) throws -> Response {
        try json(["items": items.map(\.forClients)])
    }
}

extension LibraryItem {
    /// As the API shows it. What a feed on disk names by path is reached through this server instead.
    var forClients: LibraryItem {
        let route = { (name: String) in Link.api("items", id, name).text }
        var copy = withoutLocalPaths
        let hasHiddenImage = metadata.imageURL != copy.imageURL || metadata.imageNeedsPassword
        let hasOwnImage =
            metadata.imageURL == nil && (metadata.book?.hasCover == true || metadata.place?.picture != nil)
        if hasHiddenImage || hasOwnImage { copy.metadata.imageURL = route("artwork") }
        if metadata.mediaURL != copy.mediaURL {
            copy.metadata.mediaURL = route(metadata.kind.traits.file == .book ? "file" : "stream")
        }
        if let episode = metadata.episode, var shown = copy.episode {
            if episode.chaptersURL != shown.chaptersURL { shown.chaptersURL = route("chapters") }
            if episode.transcripts != nil {
                shown.transcripts = shown.transcripts ?? [Transcript(url: route("transcript"))]
            }
            copy.metadata.details = .episode(shown)
        }
        return copy
    }
}

extension AnyItem {
    var forClients: AnyItem {
        switch self {
        case .found(let item): .found(item.withoutLocalPaths)
        case .kept(let item): .kept(item.forClients)
        }
    }
}

extension Encodable {
    var jsonText: String { String(decoding: (try? encoder.encode(self)) ?? Data(), as: UTF8.self) }
}

extension String {
    var jsonText: String {
        var text = self
        let needsEscaping = text.withUTF8 { $0.contains { $0 < 0x20 || $0 == "\"" || $0 == "\\" } }
        return needsEscaping ? (self as any Encodable).jsonText : "\"\(self)\""
    }
}
