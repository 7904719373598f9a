import CMicroHTTPD
import Foundation
import SatchelBase

/// A client's connection in libmicrohttpd. It is valid inside that library's callbacks, and while it is suspended.
struct Connection {
    private let pointer: OpaquePointer
    private var isSuspended = false

    init(_ pointer: OpaquePointer) {
        self.pointer = pointer
    }

    var headers: [String: String] {
        Dictionary(values(ofQuery: false).map { ($0.name.lowercased(), $0.value) }) { "\($0), \($1)" }
    }

    var query: Fields {
        Fields(values(ofQuery: true).map { ($0.percentDecoded, $1.percentDecoded) })
    }

    var isSecure: Bool { satchel_mhd_is_secure(pointer) }

    var peer: String {
        var host = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        let length = socklen_t(MemoryLayout<sockaddr_in6>.size)
        getnameinfo(satchel_mhd_peer(pointer), length, &host, socklen_t(host.count), nil, 0, NI_NUMERICHOST)
        return String(decoding: host.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }

    func makeMultipartReader() throws -> MultipartReader {
        try MultipartReader(on: pointer)
    }

    /// Stops the callbacks. Call it only from inside one.
    mutating func suspend() {
        if !exchange(&isSuspended, with: true) { MHD_suspend_connection(pointer) }
    }

    mutating func resume() {
        if exchange(&isSuspended, with: false) { MHD_resume_connection(pointer) }
    }

    /// - Parameter source: The exchange that a streamed body is read from.
    func send(_ response: Response, streamingFrom source: Exchange) -> Bool {
        guard let answer = makeAnswer(response.body, streamingFrom: source) else { return false }
        defer { MHD_destroy_response(answer) }
        // The library refuses a value that holds a line break.
        for (name, value) in response.headers { MHD_add_response_header(answer, name, value) }
        return MHD_queue_response(pointer, UInt32(clamping: response.status), answer) == satchel_mhd_yes
    }

    private func makeAnswer(_ body: Response.Body, streamingFrom source: Exchange) -> OpaquePointer? {
        switch body {
        case .bytes(let bytes):
            return satchel_mhd_bytes(bytes, bytes.count)
        case .file(let file, let range) where isSecure:
            return FileReader(file: file, range: range).makeAnswer()
        case .file(let file, let range):
            // The library closes the descriptor that it is given.
            let copy = fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0)
            guard copy >= 0 else { return nil }
            return MHD_create_response_from_fd_at_offset64(UInt64(range.count), copy, UInt64(range.lowerBound))
        case .stream(let length, _):
            return satchel_mhd_stream(Int64(length ?? -1), source.address) { context, _, buffer, capacity in
                guard let context else { return satchel_mhd_broken_stream }
                switch Exchange.at(context).fill(UnsafeMutableRawBufferPointer(start: buffer, count: capacity)) {
                case .filled(let count): return count
                case .finished: return satchel_mhd_end_of_stream
                case .broken: return satchel_mhd_broken_stream
                }
            }
        }
    }

    private func values(ofQuery: Bool) -> [(name: String, value: String)] {
        var pairs: [(name: String, value: String)] = []
        withUnsafeMutablePointer(to: &pairs) { pairs in
            satchel_mhd_each_value(pointer, ofQuery, pairs) { context, _, name, value in
                let pair = (name.map { String(cString: $0) } ?? "", value.map { String(cString: $0) } ?? "")
                context?.assumingMemoryBound(to: [(name: String, value: String)].self).pointee.append(pair)
                return satchel_mhd_yes
            }
        }
        return pairs
    }
}
