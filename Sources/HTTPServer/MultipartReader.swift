import CMicroHTTPD

/// Takes the one file out of a `multipart/form-data` body, with libmicrohttpd's post processor.
///
/// The processor points into its connection's memory, so `read` may be called only inside that connection's callbacks.
final class MultipartReader {
    /// It also bounds the length of a part's header.
    private static let bufferSize = 64 << 10

    private(set) var fileName: String?
    private var processor: OpaquePointer?
    private var fileCount = 0
    private var isFileEmpty = true
    private var content: [UInt8] = []

    init(on connection: OpaquePointer) throws(Request.MalformedForm) {
        let context = Unmanaged.passUnretained(self).toOpaque()
        processor = MHD_create_post_processor(
            connection, Self.bufferSize,
            { context, _, field, fileName, _, _, bytes, offset, count in
                guard let context else { return satchel_mhd_no }
                Unmanaged<MultipartReader>.fromOpaque(context).takeUnretainedValue().receive(
                    UnsafeRawBufferPointer(start: bytes, count: count), at: offset,
                    field: field.map { String(cString: $0) }, fileName: fileName.map { String(cString: $0) })
                return satchel_mhd_yes
            }, context)
        guard processor != nil else { throw .noBoundary }
    }

    deinit {
        if let processor { MHD_destroy_post_processor(processor) }
    }

    /// Returns as much of the file as this chunk of the body has made known.
    func read(_ chunk: UnsafeRawBufferPointer) throws(Request.MalformedForm) -> [UInt8] {
        let start = chunk.baseAddress?.assumingMemoryBound(to: CChar.self)
        guard MHD_post_process(processor, start, chunk.count) == satchel_mhd_yes else { throw .incomplete }
        guard fileCount <= 1 else { throw .severalFiles }
        return exchange(&content, with: [])
    }

    /// Throws unless the form has been closed, and held a file.
    func finish() throws(Request.MalformedForm) {
        guard MHD_destroy_post_processor(processor.take()) == satchel_mhd_yes else { throw .incomplete }
        guard fileCount == 1 else { throw .noFile }
    }

    /// The processor reads only quoted names, so a part with no name may be the file too.
    private func receive(_ bytes: UnsafeRawBufferPointer, at offset: UInt64, field: String?, fileName: String?) {
        guard field == "file" || field == nil || fileName != nil else { return }
        // A part may be announced with no bytes, and then start again at offset 0.
        if offset == 0, fileCount == 0 || !isFileEmpty {
            fileCount += 1
        }
        self.fileName = fileName
        isFileEmpty = isFileEmpty && bytes.isEmpty
        content += bytes
    }
}
