import CSodium
import Foundation
import SatchelBase

/// Argon2id password hashes.
package enum Password {
    package static let lengths = 8...1000

    private static let passes: UInt64 = 3
    private static let memory = 32 << 20
    /// One at a time, so that a burst of sign-ins cannot use up the memory.
    private static let turns = Limiter(atOnce: 1)
    private static let isReady = sodium_init() >= 0

    static func hash(_ password: String) async throws -> String {
        guard lengths.contains(password.count) else {
            throw LibraryError.invalid(
                Message(
                    "a password needs {min} to {max} characters",
                    ["min": lengths.lowerBound, "max": lengths.upperBound]))
        }
        return try await compute(with: password, makeHash)
    }

    /// With no hash the answer is false, and takes as long.
    static func verify(_ password: String, against hash: String?) async throws -> Bool {
        try await compute(with: password) { text, count in
            guard let hash else { return try makeHash(text, count).isEmpty }
            return crypto_pwhash_str_verify(hash, text, count) == 0
        }
    }

    @Sendable private static func makeHash(_ text: String, _ count: UInt64) throws -> String {
        var hash = [CChar](repeating: 0, count: crypto_pwhash_strbytes())
        guard isReady, crypto_pwhash_str_alg(&hash, text, count, passes, memory, crypto_pwhash_alg_argon2id13()) == 0
        else { throw POSIXError(.ENOMEM) }
        return String(decoding: hash.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }

    private static func compute<Value: Sendable>(
        with password: String, _ body: @escaping @Sendable (String, UInt64) throws -> Value
    ) async throws -> Value {
        // Keyboards differ in how they spell an accented letter.
        let text = password.precomposedStringWithCanonicalMapping
        return try await turns.run { try await blocking { try body(text, UInt64(text.utf8.count)) } }
    }
}

/// Random strings that grant access. Only their hashes are kept.
package enum Secret {
    /// 160 bits from the system's generator, as 32 lower-case letters and digits that are easy to type.
    package static func random() -> String {
        String((0..<32).compactMap { _ in "abcdefghijkmnpqrstuvwxyz23456789".randomElement() })
    }

    package static func hash(_ secret: String) -> String {
        var digest = [UInt8](repeating: 0, count: crypto_hash_sha256_bytes())
        crypto_hash_sha256(&digest, Array(secret.utf8), UInt64(secret.utf8.count))
        return Data(digest).base64EncodedString()
    }
}

extension UUID {
    /// The same for the same name.
    init(namedBy name: String) {
        var digest = [UInt8](repeating: 0, count: crypto_hash_sha256_bytes())
        crypto_hash_sha256(&digest, Array(name.utf8), UInt64(name.utf8.count))
        (digest[6], digest[8]) = (digest[6] & 0x0F | 0x80, digest[8] & 0x3F | 0x80)
        self.init(uuid: digest.withUnsafeBytes { $0.loadUnaligned(as: uuid_t.self) })
    }
}
