import HTTPServer
import SatchelBase
import SatchelLibrary

/// An address on this server. Every part is escaped.
struct Link: Sendable {
    static let home = Link()
    static let search = Link("search")
    static let library = Link("library")
    static let places = Link("places")
    static let downloads = Link("downloads")
    static let settings = Link("settings")
    static let moveIn = Link("move-in")

    let path: String
    private(set) var query: Fields

    init(_ segments: String...) {
        self.init(segments: segments)
    }

    init(segments: [String], query: Fields = Fields()) {
        self.init(root: "", segments: segments, query: query)
    }

    private init(root: String, segments: [String], query: Fields) {
        var path = root
        path.reserveCapacity(64)
        for segment in segments {
            path += "/"
            path += segment.escapedForURL
        }
        self.path = path.nonEmpty ?? "/"
        self.query = query
    }

    static func item(_ id: String) -> Link { Link("items", id) }

    static func importSession(_ id: String) -> Link { Link("move-in", id) }

    /// - Parameter method: For a form, the method that its POST stands for.
    static func api(_ segments: String..., method: String? = nil) -> Link {
        Link(root: "/api/v1", segments: segments, query: Fields(method.map { [("method", $0)] } ?? []))
    }

    /// Where a page gets an image from the web. By address, so that items that share one share the browser's copy.
    static func image(_ url: String, size: Int) -> String {
        Artwork.isHotlinked(url) ? url : api("artwork").with("url", url).with("size", String(size)).text
    }

    /// A path that came from outside if it stays on this server, else the home page's.
    static func local(_ path: String?) -> String {
        guard let path, path.hasPrefix("/"), !path.hasPrefix("//"),
            path.utf8.allSatisfy({ (0x21..<0x7F).contains($0) && $0 != UInt8(ascii: "\\") })
        else { return "/" }
        return path
    }

    /// Sets a parameter, or removes it for nil.
    func with(_ name: String, _ value: String?) -> Link {
        var copy = self
        copy.query[name] = value
        return copy
    }

    var text: String {
        query.pairs.isEmpty ? path : path + "?" + WebAddress.query(query.pairs.map { ($0.name, $0.value) })
    }
}
