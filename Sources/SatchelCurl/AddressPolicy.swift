import SatchelBase

/// Decides which addresses may be fetched, so that a feed cannot send Satchel into the network that it runs in.
package struct AddressPolicy: Sendable {
    private static let privateVersion4 = [
        "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
        "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3",
    ].compactMap(IPRange.init)

    private let allowedNames: Set<String>
    private let allowedRanges: [IPRange]

    /// - Parameter list: Comma-separated hosts or CIDR ranges that may be fetched although they are private.
    package init(allowing list: String = "") {
        let entries = list.split(separator: ",").map { $0.trimmed.lowercased() }
        allowedRanges = entries.compactMap(IPRange.init)
        // People paste `nas.local:8080`, or a whole URL; the host is what counts.
        allowedNames = Set(
            entries.filter { IPRange($0) == nil }.map { WebAddress($0.contains("://") ? $0 : "//" + $0).host })
    }

    /// Whether `host`, which resolved to `address`, may be connected to.
    package func allows(_ address: IPAddress, of host: String) -> Bool {
        Self.isPublic(address) || allowedNames.contains(host) || allowedRanges.contains { $0.contains(address) }
    }

    /// The refused address that a host stands for by its spelling alone, which is all that is known behind a proxy.
    package func refusedAddress(spelledBy host: String) -> IPAddress? {
        let plain = host.percentDecoded.folded.replacing("。", with: ".")
        let name = plain.hasSuffix(".") ? String(plain.dropLast()) : plain
        let address = ".\(name)".hasSuffix(".localhost") ? IPAddress("127.0.0.1") : IPAddress(name)
        return address.flatMap { allows($0, of: host) ? nil : $0 }
    }

    private static func isPublic(_ address: IPAddress) -> Bool {
        if address.isVersion4 { return !privateVersion4.contains { $0.contains(address) } }
        // NAT64 and 6to4 addresses carry an IPv4 address inside.
        if address.bits >> 32 == 0x64_FF9B << 64 {
            return isPublic(IPAddress(version4: UInt32(truncatingIfNeeded: address.bits)))
        }
        if address.bits >> 112 == 0x2002 {
            return isPublic(IPAddress(version4: UInt32(truncatingIfNeeded: address.bits >> 80)))
        }
        let isGlobalUnicast = address.bits >> 125 == 1
        let isTeredo = address.bits >> 96 == 0x2001_0000
        return isGlobalUnicast && !isTeredo
    }
}
