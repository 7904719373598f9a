import CMicroHTTPD
import Foundation

/// Sends part of a file over TLS, where `sendfile` cannot be used and libmicrohttpd's own reader takes 4 KiB at a time.
final class FileReader {
    private static let blockSize = 64 << 10

    private let file: OpenFile
    private let range: Range<Int>

    init(file: OpenFile, range: Range<Int>) {
        self.file = file
        self.range = range
    }

    /// The answer holds this reader until it is destroyed.
    func makeAnswer() -> OpaquePointer? {
        let reference = Unmanaged.passRetained(self)
        let answer = MHD_create_response_from_callback(
            UInt64(range.count), Self.blockSize,
            { context, position, buffer, capacity in
                guard let context else { return satchel_mhd_broken_stream }
                let reader = Unmanaged<FileReader>.fromOpaque(context).takeUnretainedValue()
                let count = pread(reader.file.descriptor, buffer, capacity, reader.range.lowerBound + Int(position))
                return count > 0 ? count : satchel_mhd_broken_stream
            }, reference.toOpaque(),
            { context in
                if let context { Unmanaged<FileReader>.fromOpaque(context).release() }
            })
        if answer == nil { reference.release() }
        return answer
    }
}
