import SatchelBase
import SatchelFormats

/// The styles, fonts, pictures and recordings of a book.
extension EPUB {
    /// By extension. None of them is a page or a script.
    private static let resourceTypes = [
        "css": "text/css", "vtt": "text/vtt",
        "avif": "image/avif", "bmp": "image/bmp", "gif": "image/gif", "jpeg": "image/jpeg", "jpg": "image/jpeg",
        "png": "image/png", "svg": "image/svg+xml", "webp": "image/webp",
        "otf": "font/otf", "ttf": "font/ttf", "woff": "font/woff", "woff2": "font/woff2",
        "m4a": "audio/mp4", "mp3": "audio/mpeg", "ogg": "audio/ogg", "opus": "audio/ogg", "wav": "audio/wav",
        "m4v": "video/mp4", "mp4": "video/mp4", "ogv": "video/ogg", "webm": "video/webm",
    ]
    private static let knownTypes = Set(resourceTypes.values)
    private static let documentTypes: Set = ["application/xhtml+xml", "text/html", "image/svg+xml"]
    /// A chain of fallbacks may run in a circle.
    private static let fallbackLimit = 10

    /// Nil unless a file that a browser can use is at this path.
    package func resource(at path: String, _ addresses: Addresses) throws -> (bytes: [UInt8], mediaType: String)? {
        guard let type = resourceType(of: path), var bytes = try archive.contents(of: path) else { return nil }
        guard type != "text/css" else {
            let css = String(decoding: TextDecoding.utf8(from: bytes), as: UTF8.self)
            let rewritten = StyleSheet.rewritten(css) { resourceAddress(of: $0, from: path, addresses) }
            return (Array(rewritten.utf8), "text/css; charset=utf-8")
        }
        obfuscations[path]?.undo(in: &bytes, identifiers: identifiers)
        return (bytes, type)
    }

    /// What the manifest says, or else the file's name. Books spell the types of fonts in many ways.
    func resourceType(of path: String) -> String? {
        if let listed = partsByPath[path]?.mediaType, Self.knownTypes.contains(listed) { return listed }
        return path.split(separator: ".").last.flatMap { Self.resourceTypes[$0.lowercased()] }
    }

    /// Where the file that a reference names is served, or else its first fallback that a browser can use.
    func resourceAddress(of reference: String, from base: String, _ addresses: Addresses) -> String? {
        guard let path = local(reference, from: base) else { return nil }
        let candidates = partsByPath[path].map { withFallbacks($0).map(\.path) } ?? [path]
        guard let usable = candidates.compactMap(archive.spelling(of:)).first(where: { resourceType(of: $0) != nil })
        else { return nil }
        return addresses.resource(usable) + (WebAddress(reference).fragment.map { "#" + $0 } ?? "")
    }

    /// What stands for an item of the spine that is not a document, or that needs its scripts.
    func shownPart(for part: Part) -> Part {
        let candidates = withFallbacks(part).filter { candidate in
            let isShowable = Self.documentTypes.contains(candidate.mediaType) || candidate.isBitmap
            return isShowable && archive.contains(candidate.path)
        }
        let usable = candidates.filter { !$0.isBitmap || resourceType(of: $0.path) != nil }
        return usable.first { !$0.properties.contains("scripted") } ?? usable.first ?? part
    }

    private func withFallbacks(_ part: Part) -> [Part] {
        Array(sequence(first: part) { $0.fallback.flatMap { partsByID[$0] } }.prefix(Self.fallbackLimit))
    }

    /// The package's unique one first.
    private var identifiers: [String] {
        let all = manifest.descendants("identifier")
        return (all.filter { $0["id"] == manifest["unique-identifier"] } + all).compactMap(\.text)
    }
}
