import Foundation

/// A regular file to send. It closes with its last reference, so an answer that is never sent leaks nothing.
package final class OpenFile: Sendable {
    package let size: Int
    let descriptor: Int32
    let entityTag: String

    /// Nil if it cannot be read. This call blocks.
    package init?(path: String) {
        var status = stat()
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { return nil }
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            close(descriptor)
            return nil
        }
        self.descriptor = descriptor
        size = Int(status.st_size)
        entityTag = "\"\(status.st_size)-\(status.st_mtim.tv_sec).\(status.st_mtim.tv_nsec)\""
    }

    deinit {
        close(descriptor)
    }
}
