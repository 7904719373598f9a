import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// What the map and the check-in form ask for, and places as files.
enum PlaceRoutes {
    static let all: [Route] =
        [
            Route("GET /api/v1/map", map),
            Route("GET /api/v1/basemap", basemap),
            Route("GET /api/v1/basemap/towns") { _ in try .json(await blocking { Gazetteer.installed?.labels ?? [] }) },
            Route("GET /api/v1/towns") { try .json(["items": await $0.places.towns()]) },
            Route("GET /api/v1/items/{id}/visits") { try .items(await $0.places.visits(to: $0.parameter)) },
            Route("GET /api/v1/suggestions") { context in
                try .items(await context.places.suggestions(near: context.query.position("near")))
            },
        ]
        + PlaceFormat.allCases.map { format in
            Route("GET /api/v1/export/\(format.rawValue)") { context in
                .attachment("places.\(format.rawValue)", type: format.mediaType) { write in
                    try await context.library.exporter(for: context.user).places(as: format, to: write)
                }
            }
        }

    /// What a device needs to draw a map with no connection.
    @Sendable private static func basemap(_ context: UserContext) async throws -> Response {
        struct Basemap: Encodable {
            let hasMap: Bool
            let tiles, tileCredit: String?
        }
        let settings = try await context.library.settings.current()
        return try .json(
            Basemap(hasMap: InstalledScripts.hasMap, tiles: settings.tiles?.template, tileCredit: settings[.tileCredit])
        )
    }

    @Sendable private static func map(_ context: UserContext) async throws -> Response {
        struct NotePin: Encodable {
            let latitude, longitude: Double?
            let id, item, title: String
            let text: String?
        }
        struct Map: Encodable {
            let pins: [Places.Pin]
            let notes: [NotePin]
        }
        let filter = try context.query.placeFilter()
        let window = try MapWindow(
            box: context.query.required("box"), zoom: context.query.number("zoom", in: 0...30) ?? 30)
        let tag = try context.query["tag"].map(Tag.init(validating:))
        let notes = try await context.notes.placed().map { book, note in
            NotePin(
                latitude: note.content.latitude, longitude: note.content.longitude, id: note.id, item: note.item,
                title: book.title,
                text: (note.content.text?.nonEmpty ?? note.content.quote).map { String($0.prefix(200)) })
        }
        return try .json(Map(pins: await context.places.pins(in: window, matching: filter, tag: tag), notes: notes))
    }
}
