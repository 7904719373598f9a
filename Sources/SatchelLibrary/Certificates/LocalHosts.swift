import Foundation
import PublicKeys
import SatchelBase

/// What this computer can be called at home.
package struct LocalHosts: Sendable {
    /// Names that nobody can own on the internet.
    static let privateDomains = ["localhost", "local", "localdomain", "lan", "home", "home.arpa", "internal", "test"]
    /// The last of IPv4's is for carriers, and Tailscale uses it.
    static let privateNetworks = [
        "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "::1/128", "fc00::/7",
    ]

    /// Without its domain.
    let computerName: String
    /// Its private addresses, in the order of their interfaces.
    let addresses: [IPAddress]

    package static var current: LocalHosts {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        let label = name.map { UInt8(bitPattern: $0) }.prefix { $0 != 0 && $0 != UInt8(ascii: ".") }
        let networks = privateNetworks.compactMap(IPRange.init)
        return LocalHosts(
            computerName: String(decoding: label, as: UTF8.self).lowercased(),
            addresses: interfaceAddresses().filter { address in networks.contains { $0.contains(address) } })
    }

    var all: [HostName] {
        let names = ["localhost", "127.0.0.1", "::1", computerName, computerName + ".local"].compactMap(HostName.init)
        return (names + addresses.map(HostName.address)).withoutRepeats()
    }

    /// The likeliest to work from a phone.
    package var addressOnNetwork: HostName? {
        addresses.first { $0.isVersion4 && !$0.description.hasPrefix("127.") }.map(HostName.address)
    }

    private static func interfaceAddresses() -> [IPAddress] {
        var list: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&list) == 0, let first = list else { return [] }
        defer { freeifaddrs(list) }
        return sequence(first: first) { $0.pointee.ifa_next }.compactMap { entry in
            entry.pointee.ifa_addr.flatMap { IPAddress(socketAddress: $0) }
        }
    }
}
