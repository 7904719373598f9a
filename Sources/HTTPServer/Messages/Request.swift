import SatchelBase

/// A request whose head has arrived. Its body is read only when someone asks for it.
package struct Request: Sendable {
    package struct BodyTooLarge: CodedError {
        package let limit: Int

        package init(limit: Int) {
            self.limit = limit
        }

        package var errorCode: ErrorCode { .bodyTooLarge }

        package var message: Message {
            let size =
                switch limit {
                case (1 << 30)...: "\(limit >> 30) GiB"
                case (1 << 20)...: "\(limit >> 20) MiB"
                default: "\(limit >> 10) KiB"
                }
            return Message("the body is too large (the limit is {size})", ["size": size])
        }
    }

    package enum MalformedForm: CodedError {
        case noBoundary, incomplete, noFile, severalFiles

        package var errorCode: ErrorCode { .malformedRequest }

        package var message: Message {
            switch self {
            case .noBoundary: Message("the form's Content-Type names no usable boundary")
            case .incomplete: Message("the form is malformed or cut off")
            case .noFile: Message("the form has no part named \"file\"")
            case .severalFiles: Message("the form has several files; send one at a time")
            }
        }
    }

    /// What a handler wants of the body.
    package enum Content: Sendable {
        case wholeBody
        /// The file in a `multipart/form-data` body.
        case formFile
    }

    package typealias Consumer = ([UInt8]) async throws -> Void
    /// Hands over the content in pieces, and returns the file name that a form gave.
    package typealias BodyReader = @Sendable (Content, _ limit: Int, Consumer) async throws -> String?

    package let method: String
    /// As it was sent, with its escapes and without the query.
    package let path: String
    package let query: Fields
    /// By lower-case name. Repeated fields are joined with commas.
    package let headers: [String: String]
    /// The IP address at the other end of the connection.
    package let peer: String
    /// Whether that connection is TLS.
    package let isSecure: Bool

    private let readBody: BodyReader

    package init(
        method: String, path: String, query: Fields, headers: [String: String], peer: String, isSecure: Bool = false,
        readBody: @escaping BodyReader
    ) {
        self.method = method
        self.path = path
        self.query = query
        self.headers = headers
        self.peer = peer
        self.isSecure = isSecure
        self.readBody = readBody
    }

    /// The parts of the path, each decoded after splitting so that `%2F` separates nothing.
    package var segments: [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)).percentDecoded }
    }

    /// The body's length, if the client has stated it.
    package var declaredLength: Int? { headers["content-length"].flatMap { Int($0) } }

    /// The whole body. Call it once. Throws `BodyTooLarge`, or `CancellationError` if the client has left.
    package func body(limit: Int) async throws -> [UInt8] {
        var body: [UInt8] = []
        _ = try await readBody(.wholeBody, limit) { body += $0 }
        return body
    }

    package func cookie(_ name: String) -> String? {
        let pairs = (headers["cookie"] ?? "").split { $0 == ";" || $0 == "," || $0 == " " }
        return pairs.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }

    /// Hands over an uploaded file in pieces, in bounded memory: the client waits while `consume` runs. Call it once.
    ///
    /// The file is that of a `multipart/form-data` body, or else the body itself under the query's `name`. Each piece
    /// but the last has at least 256 KiB. Throws what `body(limit:)` does, `MalformedForm`, or what `consume` throws.
    ///
    /// - Returns: The file's name as the client gave it, which may be empty and is not safe as a path.
    @discardableResult
    package func readUploadedFile(limit: Int, into consume: Consumer) async throws -> String {
        let isForm = headers["content-type"]?.lowercased().hasPrefix("multipart/form-data") == true
        let fileName = try await readBody(isForm ? .formFile : .wholeBody, limit, consume)
        return fileName ?? query["name"] ?? ""
    }
}
