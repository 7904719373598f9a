import CGnuTLS
import Foundation
import SatchelBase

/// The two ways of scrambling the start of a font with its book's identifier. They lock nothing.
enum FontObfuscation: String {
    case idpf = "http://www.idpf.org/2008/embedding"
    case adobe = "http://ns.adobe.com/pdf/enc#RC"

    private var scrambledLength: Int {
        switch self {
        case .idpf: 1040
        case .adobe: 1024
        }
    }

    /// - Parameter identifiers: The book's, its unique one first.
    func undo(in font: inout [UInt8], identifiers: [String]) {
        guard let key = identifiers.firstValue(key(for:)) else { return }
        for index in font.indices.prefix(scrambledLength) { font[index] ^= key[index % key.count] }
    }

    private func key(for identifier: String) -> [UInt8]? {
        switch self {
        case .idpf:
            let text = Array(identifier.utf8.filter { !$0.isASCIISpace })
            var digest = [UInt8](repeating: 0, count: Int(gnutls_hash_get_len(GNUTLS_DIG_SHA1)))
            return gnutls_hash_fast(GNUTLS_DIG_SHA1, text, text.count, &digest) == 0 ? digest : nil
        case .adobe:
            let uuid = UUID(uuidString: String(identifier.trimmingPrefix("urn:uuid:")))
            return uuid.map { withUnsafeBytes(of: $0.uuid, Array.init) }
        }
    }
}
