import CGnuTLS

/// In the library's own words.
package struct GnuTLSError: Error, CustomStringConvertible {
    let code: Int32

    package var description: String { String(cString: gnutls_strerror(code)) }
}

/// Throws if a call has failed.
func check(_ status: Int32) throws(GnuTLSError) {
    guard status >= 0 else { throw GnuTLSError(code: status) }
}

/// One of the library's objects, which is freed with this. Its `pointer` must not outlive it.
final class Handle {
    let pointer: OpaquePointer?
    private let free: (OpaquePointer?) -> Void

    init(_ make: (UnsafeMutablePointer<OpaquePointer?>) -> Int32, free: @escaping (OpaquePointer?) -> Void) throws {
        var pointer: OpaquePointer?
        try check(make(&pointer))
        self.pointer = pointer
        self.free = free
    }

    deinit {
        free(pointer)
    }
}

/// Lends bytes to a call.
func withDatum<Value>(_ bytes: some Sequence<UInt8>, _ body: (UnsafePointer<gnutls_datum_t>) throws -> Value) rethrows
    -> Value
{
    var copy = Array(bytes)
    return try copy.withUnsafeMutableBufferPointer { buffer in
        try withUnsafePointer(to: gnutls_datum_t(data: buffer.baseAddress, size: UInt32(buffer.count)), body)
    }
}

/// Takes over the bytes that a call has allocated.
func exported(by call: (UnsafeMutablePointer<gnutls_datum_t>) -> Int32) throws(GnuTLSError) -> [UInt8] {
    var datum = gnutls_datum_t()
    try check(call(&datum))
    defer { satchel_gnutls_free(datum.data) }
    return Array(UnsafeBufferPointer(start: datum.data, count: Int(datum.size)))
}

/// - Returns: 32 bytes.
package func sha256(_ bytes: some Sequence<UInt8>) -> [UInt8] {
    let input = Array(bytes)
    var digest = [UInt8](repeating: 0, count: 32)
    gnutls_hash_fast(GNUTLS_DIG_SHA256, input, input.count, &digest)
    return digest
}
