import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary

/// What a browser needs to install the app and to open it with no connection. None of it is about any user.
enum OfflineApp {
    static let routes: [Route] = [
        .open("GET /offline") { try await inUsersLanguage($0) { page } },
        .open("GET /worker.js") { context in
            let tiles = try? await context.library.settings.current().tiles
            return try await inUsersLanguage(context) { worker(tiles: tiles) }
        },
        .open("GET /manifest.json") { _ in Response(type: "application/manifest+json", bytes: manifest.utf8) },
    ]

    /// These routes are open, but a browser that is signed in sends its cookie all the same.
    private static func inUsersLanguage(_ context: RequestContext, _ make: () -> Response) async throws -> Response {
        var context = context
        context.grant = try await context.authenticate()
        return Language.$current.withValue(context.language, operation: make)
    }

    /// The frame alone. `Web/offline/screens` draws the rest from `OfflineTemplates`.
    private static var page: Response { Page(title: t("Offline"), content: DevicePage.placeholder).offlineResponse }

    /// It differs by language, so a browser whose language has changed stores the offline page again.
    private static func worker(tiles: MapTiles?) -> Response {
        struct App: Encodable {
            let version: String
            let files: [String]
            /// So that a new offline page makes a new worker too.
            let page: String
            /// So that a new server of tiles makes a new worker, whose policy then allows it.
            let tiles: String?
        }
        let html = if case .bytes(let bytes) = page.body { String(decoding: bytes, as: UTF8.self) } else { "" }
        let assets = Assets.namesInCurrentLanguage.filter { $0 != Assets.workerName && !$0.hasPrefix("icons/") }
        let files = ["/offline"] + assets.map(Assets.path)
        let app = App(version: Assets.version, files: files, page: Secret.hash(html), tiles: tiles?.origin)
        let script = Array("const app = \(app.jsonText);\n".utf8) + Assets.bytes(of: Assets.workerName)
        return Response(type: Assets.type(of: Assets.workerName), bytes: script)
            .setting("Content-Security-Policy", "default-src 'self'; connect-src 'self' \(tiles?.origin ?? "")")
    }

    private static var manifest: String {
        let icons = [192, 512].flatMap { size in
            ["any", "maskable"].map {
                [
                    "src": Assets.path("icons/\(size).png"), "sizes": "\(size)x\(size)", "type": "image/png",
                    "purpose": $0,
                ]
            }
        }
        return """
            {"id": "/", "name": "Satchel", "start_url": "/", "display": "standalone", "icons": \(icons.jsonText),
             "description": \(t("Your podcasts, books, videos, photos and places").jsonText), "lang": \(Language.current.tag.jsonText),
             "background_color": "#faf7f2", "theme_color": "#faf7f2",
             "shortcuts": [{"name": \(t("Check in").jsonText), "url": "/places/new"},
                           {"name": \(t("On this device").jsonText), "url": "/device"}],
             "share_target": {"action": "/share", "method": "GET", "enctype": "application/x-www-form-urlencoded",
                              "params": {"title": "title", "text": "text", "url": "url"}}}
            """
    }
}
