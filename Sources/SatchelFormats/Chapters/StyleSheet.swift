import SatchelBase

/// A publisher's CSS, made to work where the reader shows it.
///
/// This is for the look alone. An address that is spelled so as to slip through is stopped by the reader's content
/// security policy.
package enum StyleSheet {
    /// What only EPUB's own readers know, and its standard form. The reader's pages are columns.
    private static let synonyms: [(old: [UInt8], new: [UInt8])] = [
        ("-epub-text-combine-horizontal", "text-combine-upright"),
        ("-epub-text-combine", "-webkit-text-combine"),
        ("-epub-", ""),
    ].map { (Array($0.utf8), Array($1.utf8)) }
    private static let forcedBreaks: Set = ["always", "page", "left", "right", "recto", "verso"]

    /// - Parameter resource: Where a file of the book is served, given a reference to it. Nil if it is not there.
    package static func rewritten(_ css: String, resource: (String) -> String?) -> String {
        var rest = Array(css.utf8)[...]
        var output: [UInt8] = []
        while let byte = rest.first {
            let replacement: [UInt8]? =
                switch byte.asciiLowercased {
                case UInt8(ascii: "u"): takeURL(from: &rest, resource: resource)
                case UInt8(ascii: "@"): takeImport(from: &rest, resource: resource)
                case UInt8(ascii: "-"): synonyms.first { rest.take($0.old) }?.new
                case UInt8(ascii: "p"), UInt8(ascii: "b"): takeForcedBreak(from: &rest)
                case UInt8(ascii: "/"): takeComment(from: &rest)
                default: nil
                }
            if let replacement { output += replacement } else { output.append(rest.removeFirst()) }
        }
        return String(decoding: output, as: UTF8.self)
    }

    private static func takeComment(from rest: inout ArraySlice<UInt8>) -> [UInt8]? {
        guard rest.take("/*".utf8) else { return nil }
        rest = rest[(rest.index(after: "*/") ?? rest.endIndex)...]
        return Array("/**/".utf8)
    }

    private static func takeURL(from rest: inout ArraySlice<UInt8>, resource: (String) -> String?) -> [UInt8]? {
        guard rest.take("url(".utf8) else { return nil }
        rest = rest.drop(while: \.isASCIISpace)
        let reference = rest.takeQuoted() ?? rest.take { $0 != UInt8(ascii: ")") }
        return Array("url(".utf8) + quotedAddress(of: reference, resource: resource)
    }

    private static func takeImport(from rest: inout ArraySlice<UInt8>, resource: (String) -> String?) -> [UInt8]? {
        guard rest.take("@import".utf8) else { return nil }
        rest = rest.drop(while: \.isASCIISpace)
        return Array("@import ".utf8) + (rest.takeQuoted().map { quotedAddress(of: $0, resource: resource) } ?? [])
    }

    private static func quotedAddress(of reference: ArraySlice<UInt8>, resource: (String) -> String?) -> [UInt8] {
        let text = String(decoding: reference, as: UTF8.self).trimmed
        // `@namespace` has an address that is only a name.
        let isKept = ["#", "data:", "http://www.w3.org/", "http://www.idpf.org/"].contains(where: text.hasPrefix)
        let address = isKept ? text : resource(text.replacing("\\", with: "")) ?? "data:,"
        let quote = address.contains("\"") ? "'" : "\""
        return Array((quote + address + quote).utf8)
    }

    /// Turns `page-break-before: always` and its like into a break of the column.
    private static func takeForcedBreak(from rest: inout ArraySlice<UInt8>) -> [UInt8]? {
        var ahead = rest
        _ = ahead.take("page-".utf8)
        guard let property = ["break-before", "break-after"].first(where: { ahead.take($0.utf8) }) else { return nil }
        ahead = ahead.drop { $0.isASCIISpace || $0 == UInt8(ascii: ":") }
        let value = String(decoding: ahead.take(while: \.isASCIILetter), as: UTF8.self).lowercased()
        guard forcedBreaks.contains(value) else { return nil }
        rest = ahead
        return Array("\(property): column".utf8)
    }
}

extension ArraySlice<UInt8> {
    /// Removes a prefix, in any case, if it is there.
    fileprivate mutating func take(_ lowercased: some Collection<UInt8>) -> Bool {
        guard lazy.map(\.asciiLowercased).starts(with: lowercased) else { return false }
        removeFirst(lowercased.count)
        return true
    }

    fileprivate mutating func take(while belongs: (UInt8) -> Bool) -> ArraySlice<UInt8> {
        let run = prefix(while: belongs)
        removeFirst(run.count)
        return run
    }

    /// Removes a string in quotes, if one is there, and returns what it holds.
    fileprivate mutating func takeQuoted() -> ArraySlice<UInt8>? {
        guard let quote = first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") else { return nil }
        removeFirst()
        let content = take { $0 != quote }
        self = dropFirst()
        return content
    }
}
