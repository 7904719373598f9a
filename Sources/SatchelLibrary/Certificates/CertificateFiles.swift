import Foundation
import PublicKeys
import SatchelBase

/// A chain of certificates and its key, as PEM files.
package struct CertificateFiles: Sendable {
    private static let sizeLimit = 1 << 20

    package let certificatePath: String
    private let keyPath: String

    package init(certificatePath: String, keyPath: String) {
        self.certificatePath = certificatePath
        self.keyPath = keyPath
    }

    /// What it throws names the file that is at fault.
    package func read() throws -> Identity {
        let certificates = try text(at: certificatePath)
        let key = try text(at: keyPath)
        guard (try? Certificate(pem: certificates)) != nil else {
            throw LibraryError.invalid(Message("{path} holds no certificate in PEM form", ["path": certificatePath]))
        }
        do { return try Identity(certificatesPEM: certificates, keyPEM: key) } catch let error as GnuTLSError {
            throw LibraryError.invalid(
                Message(
                    "{key} is not the unencrypted PEM key of the first certificate in {certificate}: {reason}",
                    ["key": keyPath, "certificate": certificatePath, "reason": error.description]))
        }
    }

    private func text(at path: String) throws -> String {
        String(decoding: try File(path).read(upTo: Self.sizeLimit), as: UTF8.self)
    }
}
