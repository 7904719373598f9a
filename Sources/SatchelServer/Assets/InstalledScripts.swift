import Foundation
import HTTPServer
import SatchelBase

/// PDF.js and Leaflet, served from where Debian's `libjs-pdf` and `libjs-leaflet` install them.
enum InstalledScripts {
    private static let root = "/usr/share/javascript/"
    private static let folders = [
        ("pdfjs/scripts", "pdf/build"), ("pdfjs/cmaps", "pdf/web/cmaps"), ("pdfjs/fonts", "pdf/web/standard_fonts"),
        ("leaflet", "leaflet"),
    ]

    static var hasPDFViewer: Bool { OpenFile(path: root + "pdf/build/pdf.js") != nil }
    static var hasMap: Bool { OpenFile(path: root + "leaflet/leaflet.min.js") != nil }

    static let routes =
        files + [CharacterMaps.route, Route("GET /pdfjs/files") { _ in try .json(await blocking(pdfViewerFiles)) }]

    /// All that the PDF viewer may ask for, so that a device can keep it.
    @Sendable private static func pdfViewerFiles() throws -> [String] {
        guard hasPDFViewer else {
            throw Problem(.notFound, Message("to read PDFs offline, install libjs-pdf on the server"))
        }
        return folders.filter { $0.0.hasPrefix("pdfjs") }.flatMap { prefix, folder in
            let names = (try? FileManager.default.contentsOfDirectory(atPath: root + folder)) ?? []
            return names.filter {
                $0.contains(/^pdf(\.worker)?\.js$|\.(pfb|ttf)$/)
                    && OpenFile(path: "\(root)\(folder)/\($0)") != nil
            }.map { "/\(prefix)/\($0)" }
        }
    }

    private static let files = folders.map { prefix, folder in
        Route("GET /\(prefix)/{name}") { context in
            let (name, path) = (context.parameter, root + folder + "/" + context.parameter)
            guard name.escapedForURL == name, !name.hasPrefix("."),
                let file = try await blocking({ OpenFile(path: path) })
            else { throw Problem(.notFound, Message("there is nothing at this address")) }
            return Response(for: context.request, type: Assets.type(of: name), file: file)
                .setting("Cache-Control", "private, no-cache")
        }
    }
}
