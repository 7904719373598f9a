import Foundation

/// An IPv4 or IPv6 address. IPv4 is held in its IPv6-mapped form, so that one range test serves both.
package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
    private static let mappedPrefix: UInt128 = 0xFFFF << 32

    package let bits: UInt128

    package init(version4: UInt32) {
        bits = Self.mappedPrefix | UInt128(version4)
    }

    /// Reads every spelling that a resolver would, such as `0x7f.1` and `2130706433`.
    package init?(_ text: String) {
        var (version4, version6) = (in_addr(), in6_addr())
        if inet_pton(AF_INET6, String(text.prefix { $0 != "%" }), &version6) == 1 {
            self.init(version6)
        } else if inet_aton(text, &version4) != 0 {
            self.init(version4: UInt32(bigEndian: version4.s_addr))
        } else {
            return nil
        }
    }

    /// The address in a `sockaddr` of either family.
    package init?(socketAddress: UnsafeRawPointer) {
        switch Int32(socketAddress.loadUnaligned(as: sockaddr.self).sa_family) {
        case AF_INET:
            self.init(version4: UInt32(bigEndian: socketAddress.loadUnaligned(as: sockaddr_in.self).sin_addr.s_addr))
        case AF_INET6:
            self.init(socketAddress.loadUnaligned(as: sockaddr_in6.self).sin6_addr)
        default:
            return nil
        }
    }

    private init(_ address: in6_addr) {
        bits = withUnsafeBytes(of: address) { $0.reduce(0) { $0 << 8 | UInt128($1) } }
    }

    package var isVersion4: Bool { bits >> 32 == Self.mappedPrefix >> 32 }

    package var description: String {
        if isVersion4 { return [24, 16, 8, 0].map { String(bits >> $0 & 0xFF) }.joined(separator: ".") }
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        _ = withUnsafeBytes(of: bits.bigEndian) {
            inet_ntop(AF_INET6, $0.baseAddress, &text, socklen_t(INET6_ADDRSTRLEN))
        }
        return String(decoding: text.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
    }
}

/// One address, or a CIDR range such as `192.168.1.0/24`.
package struct IPRange: Sendable {
    private let base: IPAddress
    private let hostBitCount: Int

    package init?(_ text: String) {
        let address = text.prefix { $0 != "/" }
        let width = address.contains(":") ? 128 : 32
        guard let base = IPAddress(address.filter { $0 != "[" && $0 != "]" }),
            let length = address == text ? width : Int(text[address.endIndex...].dropFirst()),
            (0...width).contains(length)
        else { return nil }
        self.base = base
        hostBitCount = width - length
    }

    package func contains(_ address: IPAddress) -> Bool {
        address.bits >> hostBitCount == base.bits >> hostBitCount
    }
}
