import HTTPServer
import SatchelLibrary

/// Server-sent events.
enum EventRoutes {
    static let all: [Route] = [
        Route("GET /api/v1/events") { context in
            // nginx would otherwise hold the events back in its buffer.
            Response(
                headers: ["Content-Type": "text/event-stream", "X-Accel-Buffering": "no"],
                body: .stream(length: nil) { write in
                    try await context.library.activity(of: context.user).follow { event in
                        guard try await context.base.authenticate() != nil else { throw Problem.notSignedIn }
                        try await write(Array(message(for: event).utf8))
                    }
                })
        }
    ]

    private static func message(for event: Activity.Event) -> String {
        switch event {
        case .changed(let change): "event: change\ndata: \(change.jsonText)\n\n"
        case .libraryChanged: "event: library\ndata: {}\n\n"
        case .downloads(let downloads): "event: downloads\ndata: \(downloads.jsonText)\n\n"
        // Writing is the only way to learn that a client has gone.
        case .quiet: ": still here\n\n"
        }
    }
}
