import Foundation
import PublicKeys
import SatchelBase

/// The library's own certificate authority. A device that trusts its root trusts this server, and no public site.
package struct Authority: Sendable {
    private static let day: TimeInterval = 86_400
    private static let rootLifetime = 20 * 365 * day
    /// iOS refuses more than 825 days.
    private static let lifetime = 365 * day
    private static let renewalMargin = 90 * day

    private let root: Identity
    /// What the owner has named, besides this computer.
    private let extraHosts: [HostName]
    private let now: @Sendable () -> Date

    /// Makes the root if the library has none. Throws if it was made without one of `extraHosts` in mind.
    package init(of library: Library, covering extraHosts: [HostName], on computer: LocalHosts = .current) throws {
        self.extraHosts = extraHosts
        now = library.now
        let path = library.folder.authority
        root = try Self.root(at: path) { try Self.makeRoot(for: extraHosts, on: computer, at: library.now()) }
        for host in extraHosts where try !root.certificate.permits(host) {
            throw LibraryError.invalid(
                Message(
                    "the library's authority may not vouch for {name}; use a name that ends in .local or .lan, or delete {path} and have each device trust the new root",
                    ["name": host.description, "path": path]))
        }
    }

    package var certificate: Certificate { get throws { try root.certificate } }

    /// `current` itself, unless it is near its end or the computer has a new address.
    package func identity(renewing current: Identity?, on computer: LocalHosts = .current) throws -> Identity {
        // One name outside the constraints, as a computer that was renamed has, would spoil the whole certificate.
        let hosts = try (computer.all + extraHosts).withoutRepeats().filter(certificate.permits)
        if let current, case let issued = try current.certificate, hosts.allSatisfy(issued.covers),
            (Self.renewalMargin...Self.lifetime + Self.day).contains(issued.expiry.timeIntervalSince(now()))
        {
            return current
        }
        return try root.issue(named: "Satchel server", for: hosts, validFor: Self.period(from: now(), Self.lifetime))
    }

    /// It starts a day early, for a phone whose clock is behind.
    private static func period(from now: Date, _ length: TimeInterval) -> DateInterval {
        DateInterval(start: now - day, end: now + length)
    }

    private static func root(at path: String, orMake make: () throws -> Identity) throws -> Identity {
        try File.createFolder(File.parent(of: path))
        let turn = try File(File.parent(of: path))
        defer { withExtendedLifetime(turn) {} }
        try turn.lock(isShared: false)
        if !File.exists(path) {
            let root = try make()
            try File.write(Array((root.certificatesPEM + root.keyPEM).utf8), to: path + ".new", mode: 0o600)
            try File.move(path + ".new", to: path)
        }
        return try CertificateFiles(certificatePath: path, keyPath: path).read()
    }

    private static func makeRoot(for extraHosts: [HostName], on computer: LocalHosts, at now: Date) throws -> Identity {
        var constraints = NameConstraints(
            domains: LocalHosts.privateDomains, bareNames: [], networks: LocalHosts.privateNetworks)
        for host in ([HostName(computer.computerName)].compactMap(\.self) + extraHosts).withoutRepeats() {
            switch host {
            case .address(let address):
                constraints.networks.append("\(address)/\(address.isVersion4 ? 32 : 128)")
            case .domain(let name) where LocalHosts.privateDomains.contains { ".\(name)".hasSuffix(".\($0)") }:
                break
            case .domain(let name) where name.contains("."):
                constraints.domains.append(name)
            case .domain(let name):
                constraints.bareNames.append(name)
            }
        }
        // Browsers confuse two roots of one name, as two libraries on one computer would have.
        let name = "Satchel \(Secret.random().prefix(6)) on \(computer.computerName.prefix(40))"
        return try Identity.authority(named: name, within: constraints, validFor: period(from: now, rootLifetime))
    }
}
