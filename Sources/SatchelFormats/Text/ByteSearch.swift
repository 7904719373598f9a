import Foundation

extension ArraySlice<UInt8> {
    /// The index of an ASCII character. `memchr` is many times faster than a loop.
    func firstIndex(ofByte scalar: Unicode.Scalar) -> Int? {
        withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress, let found = memchr(base, Int32(scalar.value), bytes.count) else {
                return nil
            }
            return startIndex + (UnsafeRawPointer(found) - base)
        }
    }

    /// As `split` with empty pieces kept, at the speed of `firstIndex(ofByte:)`.
    func pieces(endedBy separator: Unicode.Scalar) -> [Self] {
        var pieces: [Self] = []
        var rest = self
        while let end = rest.firstIndex(ofByte: separator) {
            pieces.append(rest[..<end])
            rest = rest[(end + 1)...]
        }
        return pieces + [rest]
    }

    /// The index just past the first occurrence of an ASCII string.
    func index(after marker: String) -> Int? {
        guard let first = marker.unicodeScalars.first else { return nil }
        var rest = self
        while let candidate = rest.firstIndex(ofByte: first) {
            if rest[candidate...].starts(with: marker.utf8) { return candidate + marker.utf8.count }
            rest = rest[(candidate + 1)...]
        }
        return nil
    }
}
