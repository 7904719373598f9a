import EmbeddedFiles
import HTTPServer
import SatchelBase
import SatchelLibrary

/// The browser's scripts, styles and icons. Their addresses change with their content, so they are cached for good.
enum Assets {
    private static let types = [
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "svg": "image/svg+xml",
        "png": "image/png", "html": "text/html; charset=utf-8",
    ]

    /// By path under `Web`. The style sheets and the icons are joined into `app.css`.
    private static let files: [String: [UInt8]] = {
        let named = EmbeddedFiles.all(under: "Web").map { name, bytes in
            name == "icons.svg"
                ? ("app.css", IconStyles.rules(for: bytes)) : (name.hasSuffix(".css") ? "app.css" : name, bytes)
        }
        let generated =
            [(ModelScript.name, Array(ModelScript.source.utf8))] + BrowserCatalog.assets + OfflineTemplates.assets
        return Dictionary(named + generated, uniquingKeysWith: +)
    }()

    static let workerName = "worker/worker.js"
    static let names = files.keys.sorted()
    static let version = String(
        Secret.hash(String(decoding: names.flatMap { files[$0] ?? [] }, as: UTF8.self)).filter(\.isLetter).prefix(8))

    static func path(_ name: String) -> String { "/assets/\(version)/\(name)" }

    /// What a browser needs in the current language: everything but the catalogs and templates of the others.
    static var namesInCurrentLanguage: [String] {
        let own = [BrowserCatalog.assetName(for: .current), OfflineTemplates.assetName(for: .current)]
        let foldersByLanguage = [BrowserCatalog.folder, OfflineTemplates.folder]
        return names.filter { own.contains($0) || !foldersByLanguage.contains(where: $0.hasPrefix) }
    }

    static func bytes(of name: String) -> [UInt8] { files[name] ?? [] }

    static func type(of name: String) -> String {
        WebAddress(name).pathExtension.flatMap { types[$0] } ?? "application/octet-stream"
    }
}

enum AssetRoutes {
    static let all: [Route] =
        [.open("GET /healthz") { _ in Response(type: "text/plain", bytes: "ok\n".utf8) }]
        + Assets.names.map { name in
            .open("GET /assets/{version}/\(name)") { context in
                // A page that was opened before an upgrade still asks under the old version.
                let caching = context.parameter == Assets.version ? "public, max-age=31536000, immutable" : "no-cache"
                let response = Response(type: Assets.type(of: name), bytes: Assets.bytes(of: name)).setting(
                    "Cache-Control", caching)
                return context.request.acceptsGzip ? response.compressed(level: 6) : response
            }
        }
}
