import CGumbo
import Synchronization

/// The named character references of HTML5, as Gumbo knows them. libxml2 has only those of HTML 4.
enum NamedEntities {
    static let longestName = "CounterClockwiseContourIntegral".utf8.count

    /// It holds only names that exist, so no input can make it grow past HTML's two thousand.
    private static let cache = Mutex<[String: String]>([:])

    /// - Parameter name: ASCII letters and digits.
    static func text(named name: String) -> String? {
        if let text = cache.withLock({ $0[name] }) { return text }
        guard let text = lookUp(name) else { return nil }
        cache.withLock { $0[name] = text }
        return text
    }

    /// Gumbo's table is reached only by parsing. In an attribute a name must match whole; in text `&notit;` is `¬it;`.
    private static func lookUp(_ name: String) -> String? {
        let reference = "&\(name);"
        return "<html title='\(reference)'>".withCString { document in
            guard let output = gumbo_parse(document) else { return nil }
            defer { withUnsafePointer(to: kGumboDefaultOptions) { gumbo_destroy_output($0, output) } }
            guard let title = gumbo_get_attribute(&output.pointee.root.pointee.v.element.attributes, "title") else {
                return nil
            }
            let text = String(cString: title.pointee.value)
            return text == reference ? nil : text
        }
    }
}
