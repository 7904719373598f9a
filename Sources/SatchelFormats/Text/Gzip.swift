import CZlib
import SatchelBase

enum Gzip {
    /// - Parameter limit: The most bytes that may come out.
    static func decompress(_ bytes: [UInt8], limit: Int) throws(FeedError) -> [UInt8] {
        // zlib remembers where its stream is, so the address must stay the same between calls.
        let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
        defer { stream.deallocate() }
        stream.initialize(to: z_stream())
        var status = satchel_start_gunzip(stream)
        defer { inflateEnd(stream) }

        var output: [UInt8] = []
        bytes.withUnsafeBufferPointer { input in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
            stream.pointee.avail_in = uInt(clamping: input.count)
            withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64 << 10) { chunk in
                while status == Z_OK, output.count <= limit {
                    stream.pointee.next_out = chunk.baseAddress
                    stream.pointee.avail_out = uInt(chunk.count)
                    status = inflate(stream, Z_NO_FLUSH)
                    output += chunk.dropLast(Int(stream.pointee.avail_out))
                    // Several gzip files, one after another, are one file.
                    if status == Z_STREAM_END, stream.pointee.avail_in > 0, stream.pointee.next_in.pointee == 0x1F {
                        status = inflateReset(stream)
                    }
                }
            }
        }
        guard output.count <= limit else { throw .expandsTooFar(limit: limit) }
        guard status != Z_BUF_ERROR else { throw .cutOff }
        guard status == Z_STREAM_END else { throw .malformed(Message("its gzip compression is broken")) }
        return output
    }
}
