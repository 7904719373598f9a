/// What a `Range` header asks of a body (RFC 9110, section 14).
package enum ByteRange: Equatable {
    case whole
    case part(Range<Int>)
    case unsatisfiable

    /// A header that is malformed, or that names several ranges, is ignored.
    package init(_ header: String?, length: Int) {
        let bounds = (header ?? "").dropFirst("bytes=".count).split(separator: "-", omittingEmptySubsequences: false)
        guard header?.lowercased().hasPrefix("bytes=") == true, bounds.count == 2,
            bounds.allSatisfy({ $0.utf8.allSatisfy((UInt8(ascii: "0")...UInt8(ascii: "9")).contains) })
        else {
            self = .whole
            return
        }
        switch (bounds[0].isEmpty ? nil : Int(bounds[0]) ?? .max, bounds[1].isEmpty ? nil : Int(bounds[1]) ?? .max) {
        case (nil, nil): self = .whole
        case (nil, let count?): self = min(count, length) == 0 ? .unsatisfiable : .part(max(length - count, 0)..<length)
        case (let first?, let last?) where last < first: self = .whole
        case (let first?, let last):
            self = first < length ? .part(first..<min(last ?? .max, length - 1) + 1) : .unsatisfiable
        }
    }
}

extension Response {
    /// Answers with the part of a body that the request asks for.
    ///
    /// - Parameter entityTag: Changes whenever the bytes do; nil if that cannot be known.
    package init(for request: Request, type: String, length: Int, entityTag: String?, body: (Range<Int>) -> Body) {
        self.init(headers: ["Content-Type": type, "Accept-Ranges": "bytes"])
        headers["ETag"] = entityTag
        if let entityTag, request.headers["if-none-match"] == entityTag {
            // The server sends no body with a 304, and takes the length to state from this one.
            (status, self.body) = (304, body(0..<length))
            return
        }
        let isSameVersion = request.headers["if-range"].map { $0 == entityTag } ?? true
        switch ByteRange(isSameVersion ? request.headers["range"] : nil, length: length) {
        case .whole:
            self.body = body(0..<length)
        case .part(let range):
            (status, self.body) = (206, body(range))
            headers["Content-Range"] = "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(length)"
        case .unsatisfiable:
            status = 416
            headers["Content-Range"] = "bytes */\(length)"
        }
    }

    package init(for request: Request, type: String, file: OpenFile) {
        self.init(for: request, type: type, length: file.size, entityTag: file.entityTag) { .file(file, $0) }
    }
}
