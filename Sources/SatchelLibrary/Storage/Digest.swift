import CSodium
import SatchelBase

/// A fingerprint for telling whether something has changed. Unlike `Hasher`, it is the same in every process.
struct Digest {
    private static let key = [UInt8](repeating: 0, count: Int(crypto_shorthash_KEYBYTES))

    private var state: UInt64 = 0

    var value: Int64 { Int64(bitPattern: state) }

    static func of(_ bytes: [UInt8]) -> Int64 {
        var digest = Digest()
        digest.add(bytes: bytes)
        return digest.value
    }

    /// A hash by which a file's content is recognised (BLAKE2b), and its size. This call blocks.
    static func ofFile(at path: String) throws -> (hash: String, size: Int) {
        // Swift cannot import the state's type, which is aligned to 64 bytes.
        let memory = UnsafeMutableRawPointer.allocate(byteCount: crypto_generichash_statebytes(), alignment: 64)
        defer { memory.deallocate() }
        var (hash, size) = ([UInt8](repeating: 0, count: 16), 0)
        let (file, state) = (try File(path), OpaquePointer(memory))
        _ = sodium_init()
        crypto_generichash_init(state, nil, 0, hash.count)
        while let chunk = try file.read(upTo: 1 << 18).nonEmpty {
            crypto_generichash_update(state, chunk, UInt64(chunk.count))
            size += chunk.count
        }
        crypto_generichash_final(state, &hash, 16)
        return (hash.map { String(Int($0) + 256, radix: 16).dropFirst() }.joined(), size)
    }

    mutating func add(_ text: String?) {
        var text = text ?? ""
        text.withUTF8 { add($0) }
    }

    mutating func add(bytes: [UInt8]) {
        bytes.withUnsafeBufferPointer { add($0) }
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
