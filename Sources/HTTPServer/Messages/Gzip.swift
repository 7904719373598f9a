import CZlib

extension Request {
    package var acceptsGzip: Bool {
        (headers["accept-encoding"] ?? "").split(separator: ",").contains { coding in
            let parts = coding.filter { $0 != " " }.lowercased().split(separator: ";q=")
            return parts.first == "gzip" && parts.dropFirst().first.flatMap { Double($0) } != 0
        }
    }
}

extension Response {
    /// Below this, an answer fits one packet anyway.
    private static let smallestWorthCompressing = 1000

    /// The same answer with gzip, if its body is in memory and large enough to gain.
    ///
    /// - Parameter level: From 1 (fastest) to 9 (smallest).
    package func compressed(level: Int32) -> Response {
        guard case .bytes(let bytes) = body, bytes.count >= Self.smallestWorthCompressing,
            headers["Content-Encoding"] == nil, let packed = Self.gzip(bytes, level: level)
        else { return self }
        var copy = setting("Content-Encoding", "gzip").setting("Vary", "Accept-Encoding")
        copy.body = .bytes(packed)
        return copy
    }

    private static func gzip(_ bytes: [UInt8], level: Int32) -> [UInt8]? {
        var stream = z_stream()
        // zlib remembers where its stream is, so the address must stay the same between calls.
        return withUnsafeMutablePointer(to: &stream) { stream in
            guard let count = uInt(exactly: bytes.count), satchel_start_gzip(stream, level) == Z_OK else { return nil }
            defer { deflateEnd(stream) }
            let capacity = Int(deflateBound(stream, uLong(count)))
            let packed = [UInt8](unsafeUninitializedCapacity: capacity) { output, length in
                bytes.withUnsafeBufferPointer { input in
                    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                    stream.pointee.next_out = output.baseAddress
                    (stream.pointee.avail_in, stream.pointee.avail_out) = (count, uInt(clamping: capacity))
                    length = deflate(stream, Z_FINISH) == Z_STREAM_END ? Int(stream.pointee.total_out) : 0
                }
            }
            return packed.isEmpty ? nil : packed
        }
    }
}
