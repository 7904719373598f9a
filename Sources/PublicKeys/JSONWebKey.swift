import CGnuTLS
import Foundation
import SatchelBase

/// A public key as RFC 7517 writes it.
package struct JSONWebKey: Decodable, Sendable {
    /// Those that Satchel accepts. `none` and the shared-secret ones are not among them.
    package enum Algorithm: String, CaseIterable, Sendable {
        case rs256 = "RS256"
        case es256 = "ES256"
    }

    package let kid: String?
    private let kty: String
    private let use, crv, n, e, x, y: String?

    /// False too if it is not a key for signing with that algorithm.
    package func verifies(_ signature: [UInt8], of message: String, by algorithm: Algorithm) -> Bool {
        guard use ?? "sig" == "sig" else { return false }
        do {
            let key = try Handle(gnutls_pubkey_init, free: gnutls_pubkey_deinit)
            defer { withExtendedLifetime(key) {} }
            var signature = signature
            switch (algorithm, kty) {
            case (.rs256, "RSA"):
                try check(with(n, e) { gnutls_pubkey_import_rsa_raw(key.pointer, $0, $1) })
            case (.es256, "EC") where crv == "P-256" && signature.count == 64:
                try check(with(x, y) { gnutls_pubkey_import_ecc_raw(key.pointer, GNUTLS_ECC_CURVE_SECP256R1, $0, $1) })
                // A token has the two numbers side by side, and the library wants them in DER.
                signature = try withDatum(signature.prefix(32)) { r in
                    try withDatum(signature.suffix(32)) { s in try exported { gnutls_encode_rs_value($0, r, s) } }
                }
            default:
                return false
            }
            let scheme = algorithm == .rs256 ? GNUTLS_SIGN_RSA_SHA256 : GNUTLS_SIGN_ECDSA_SHA256
            return withDatum(message.utf8) { message in
                withDatum(signature) { gnutls_pubkey_verify_data2(key.pointer, scheme, 0, message, $0) >= 0 }
            }
        } catch {
            return false
        }
    }

    private func with(
        _ first: String?, _ second: String?,
        _ call: (UnsafePointer<gnutls_datum_t>, UnsafePointer<gnutls_datum_t>) -> Int32
    ) -> Int32 {
        guard let first = first.flatMap([UInt8].init(base64URL:))?.nonEmpty,
            let second = second.flatMap([UInt8].init(base64URL:))?.nonEmpty
        else { return GNUTLS_E_INVALID_REQUEST }
        return withDatum(first) { first in withDatum(second) { call(first, $0) } }
    }
}

extension [UInt8] {
    package init?(base64URL text: String) {
        let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
        guard let data = Data(base64Encoded: text.replacing("-", with: "+").replacing("_", with: "/") + padding) else {
            return nil
        }
        self.init(data)
    }

    package var base64URL: String {
        Data(self).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }
}
