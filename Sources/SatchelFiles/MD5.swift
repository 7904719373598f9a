import CGnuTLS

/// For protocols that name things by it. It is broken as a hash, so nothing may rest on it alone.
package enum MD5 {
    /// In lower case.
    package static func hex(of bytes: some Sequence<UInt8>) -> String {
        let input = Array(bytes)
        var digest = [UInt8](repeating: 0, count: Int(gnutls_hash_get_len(GNUTLS_DIG_MD5)))
        gnutls_hash_fast(GNUTLS_DIG_MD5, input, input.count, &digest)
        return digest.map { String(Int($0) + 256, radix: 16).dropFirst() }.joined()
    }
}
