import Foundation

/// A folder that is deleted with the last reference to it.
package final class TemporaryFolder: Sendable {
    package let path = NSTemporaryDirectory() + "satchel-test-" + UUID().uuidString

    package init() throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }

    deinit {
        try? FileManager.default.removeItem(atPath: path)
    }

    @discardableResult
    package func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
        let file = URL(filePath: "\(path)/\(name)")
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: file)
        return "\(path)/\(name)"
    }
}

package func contents(ofFile path: String?) throws -> [UInt8] {
    Array(try Data(contentsOf: URL(filePath: path ?? "")))
}
