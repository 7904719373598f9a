import Foundation

/// A request whose head has arrived. Its body is read only when someone asks for it.
package struct Request: Sendable {
    package struct BodyTooLarge: Error {
        package let limit: Int

        package init(limit: Int) {
            self.limit = limit
        }
    }

    package let method: String
    /// As it was sent, with its escapes and without the query.
    package let path: String
    package let query: Fields
    /// By lower-case name. Repeated fields are joined with commas.
    package let headers: [String: String]
    /// The IP address at the other end of the connection.
    package let peer: String

    private let readBody: @Sendable (_ limit: Int) async throws -> [UInt8]

    package init(
        method: String, path: String, query: Fields, headers: [String: String], peer: String,
        readBody: @escaping @Sendable (_ limit: Int) async throws -> [UInt8]
    ) {
        self.method = method
        self.path = path
        self.query = query
        self.headers = headers
        self.peer = peer
        self.readBody = readBody
    }

    /// The parts of the path, each decoded after splitting so that `%2F` separates nothing.
    package var segments: [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map { String(percentEncoded: $0) }
    }

    /// The whole body. Call it once. Throws `BodyTooLarge`, or `CancellationError` if the client has left.
    package func body(limit: Int) async throws -> [UInt8] {
        try await readBody(limit)
    }

    package func cookie(_ name: String) -> String? {
        let pairs = (headers["cookie"] ?? "").split { $0 == ";" || $0 == "," || $0 == " " }
        return pairs.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }

    /// The first part of a `multipart/form-data` body, or else the body itself under the query's `name`.
    package func uploadedFile(limit: Int) async throws -> (bytes: [UInt8], name: String) {
        let body = try await body(limit: limit)
        guard headers["content-type"]?.lowercased().hasPrefix("multipart/form-data") == true else {
            return (body, query["name"] ?? "")
        }
        return Self.firstPart(of: body)
    }

    package static func firstPart(of body: [UInt8]) -> (bytes: [UInt8], name: String) {
        let data = Data(body)
        let delimiter = Data("\r\n".utf8) + data.prefix(100).prefix { $0 != UInt8(ascii: "\r") }
        guard let start = data.range(of: Data("\r\n\r\n".utf8))?.upperBound,
            let end = data.range(of: delimiter, in: start..<data.endIndex)?.lowerBound
        else { return ([], "") }
        let name = String(decoding: data[..<start].prefix(4096), as: UTF8.self).firstMatch(of: /filename="([^"]*)"/)?.1
        return (Array(body[start..<end]), String(name ?? ""))
    }
}
