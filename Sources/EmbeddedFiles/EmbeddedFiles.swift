import Foundation

/// The files that are built into the binary. `scripts/embed-files` says which they are.
package enum EmbeddedFiles {
    /// Those under a folder of the repository, at any depth, in the order of their paths below it.
    package static func all(under folder: String) -> [(name: String, bytes: [UInt8])] {
        encodedFiles.filter { $0.path.hasPrefix(folder + "/") }.map { path, base64 in
            let data = base64.withUTF8Buffer { Data(base64Encoded: Data($0)) }
            return (String(path.dropFirst(folder.count + 1)), Array(data ?? Data()))
        }
    }
}
