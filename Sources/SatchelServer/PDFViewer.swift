import HTTPServer
import SatchelKit

/// PDF.js, served from where Debian's `libjs-pdf` installs it.
enum PDFViewer {
    private static let root = "/usr/share/javascript/pdf/"

    static var isInstalled: Bool { OpenFile(path: root + "build/pdf.js") != nil }

    static let routes = [("scripts", "build"), ("cmaps", "web/cmaps"), ("fonts", "web/standard_fonts")].map {
        name, folder in
        Route("GET /pdfjs/\(name)/{name}") { call in
            let (name, path) = (call.parameter, root + folder + "/" + call.parameter)
            guard name.escapedForURL == name, !name.hasPrefix("."),
                let file = try await blocking({ OpenFile(path: path) })
            else { throw Problem(404, "there is nothing at this address") }
            let type = name.hasSuffix(".js") ? "text/javascript; charset=utf-8" : "application/octet-stream"
            return Response(for: call.request, type: type, file: file).setting("Cache-Control", "private, no-cache")
        }
    }
}
