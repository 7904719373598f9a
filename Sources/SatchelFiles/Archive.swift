import CZip
import Foundation

/// Whole files into and out of a ZIP file, a piece at a time. Its calls block.
package enum Archive {
    package struct Fault: Error, CustomStringConvertible {
        package let description: String
    }

    /// 1 January 1980, in the form that ZIP files have from MS-DOS.
    private static let earliestDate: UInt16 = 0x21

    /// - Parameters:
    ///   - files: Each one's name in the archive, its path, and whether compressing it is worth the time.
    ///   - isDated: Without their times, the same files make the same archive.
    package static func write(
        _ files: [(name: String, path: String, isCompressed: Bool)], to path: String, isDated: Bool = true
    ) throws(Fault) {
        let archive = try open(path, flags: ZIP_CREATE | ZIP_TRUNCATE)
        let areAdded = files.allSatisfy { name, path, isCompressed in
            guard let source = zip_source_file(archive, path, 0, -1) else { return false }
            let index = zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8)
            if index < 0 { zip_source_free(source) }
            return index >= 0
                && (isDated || zip_file_set_dostime(archive, UInt64(index), 0, earliestDate, 0) == 0)
                && zip_set_file_compression(
                    archive, UInt64(index), isCompressed ? ZIP_CM_DEFLATE : ZIP_CM_STORE, isCompressed ? 1 : 0) == 0
        }
        guard areAdded, zip_close(archive) == 0 else {
            defer { zip_discard(archive) }
            throw Fault(description: String(cString: zip_strerror(archive)))
        }
    }

    /// Throws for an archive that is damaged, or would grow too much.
    package static func names(in path: String) throws -> [String] {
        try ZipArchive(path: path).names
    }

    /// Gives each file's content to the function that `sink` returns for its name and size, and checks it against its CRC.
    package static func read(_ path: String, sink: (String, Int) throws -> (UnsafeRawBufferPointer) throws -> Void)
        throws
    {
        let reader = try ArchiveReader(path: path, flags: ZIP_RDONLY | ZIP_CHECKCONS)
        for entry in reader.entries { try reader.read(entry, into: sink(entry.name, entry.size)) }
    }

    static func open(_ path: String, flags: Int32) throws(Fault) -> OpaquePointer {
        var code: Int32 = 0
        if let archive = zip_open(path, flags, &code) { return archive }
        var error = zip_error_t()
        zip_error_init_with_code(&error, code)
        defer { zip_error_fini(&error) }
        throw Fault(
            description: code == ZIP_ER_NOZIP
                ? "it is cut off, or not a ZIP file" : String(cString: zip_error_strerror(&error)))
    }
}
