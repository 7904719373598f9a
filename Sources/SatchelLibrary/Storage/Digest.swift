import CSodium

/// A fingerprint for telling whether something has changed. Unlike `Hasher`, it is the same in every process.
struct Digest {
    private static let key = [UInt8](repeating: 0, count: Int(crypto_shorthash_KEYBYTES))

    private var state: UInt64 = 0

    var value: Int64 { Int64(bitPattern: state) }

    static func of(_ bytes: [UInt8]) -> Int64 {
        var digest = Digest()
        bytes.withUnsafeBufferPointer { digest.add($0) }
        return digest.value
    }

    mutating func add(_ text: String?) {
        var text = text ?? ""
        text.withUTF8 { add($0) }
    }

    private mutating func add(_ bytes: UnsafeBufferPointer<UInt8>) {
        var hash: UInt64 = 0
        withUnsafeMutableBytes(of: &hash) { output in
            guard let output = output.bindMemory(to: UInt8.self).baseAddress else { return }
            crypto_shorthash(output, bytes.baseAddress, UInt64(bytes.count), Self.key)
        }
        state = state &* 0x100_0000_01B3 &+ hash
    }
}
