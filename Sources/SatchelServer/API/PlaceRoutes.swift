import HTTPServer
import SatchelKit
import SatchelLibrary

/// What the map and the check-in form ask for, and places as files.
enum PlaceRoutes {
    static let all: [Route] =
        [
            Route("GET /api/v1/map", map),
            Route("GET /api/v1/suggestions") { call in
                try .items(await call.places.suggestions(near: call.query.position("near")))
            },
        ]
        + PlaceFormat.allCases.map { format in
            Route("GET /api/v1/export/\(format.rawValue)") { call in
                .attachment("places.\(format.rawValue)", type: format.mediaType) { write in
                    try await call.library.exporter(for: call.user).places(as: format, to: write)
                }
            }
        }

    @Sendable private static func map(_ call: Call) async throws -> Response {
        struct NotePin: Encodable {
            let latitude, longitude: Double?
            let id, item, title: String
            let text: String?
        }
        struct Map: Encodable {
            let pins: [Places.Pin]
            let notes: [NotePin]
        }
        let filter = try call.query.placeFilter()
        let window = try MapWindow(box: call.query.required("box"), zoom: call.query.number("zoom", in: 0...30) ?? 30)
        let notes = try await call.notes.placed().map { book, note in
            NotePin(
                latitude: note.content.latitude, longitude: note.content.longitude, id: note.id, item: note.item,
                title: book.title,
                text: (note.content.text?.nonEmpty ?? note.content.quote).map { String($0.prefix(200)) })
        }
        return try .json(Map(pins: await call.places.pins(in: window, matching: filter), notes: notes))
    }
}
