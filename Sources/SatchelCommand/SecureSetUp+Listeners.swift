import Foundation
import HTTPServer
import PublicKeys
import SatchelLibrary
import SatchelServer

extension SecureSetUp {
    /// - Parameter names: The owner's for this server. The first is what devices are given.
    init(_ plain: Listener, _ secure: SecureServer?, names: [HostName]) throws {
        self.init()
        let onNetwork = LocalHosts.current.addressOnNetwork
        let host = { (listener: Listener) -> String in
            let bound = ["0.0.0.0", "::"].contains(listener.host) ? onNetwork : HostName(listener.host)
            return (names.first ?? bound)?.description ?? "localhost"
        }
        let isPlainLocal = plain.host.hasPrefix("127.") || ["localhost", "::1"].contains(plain.host)
        addresses.plainOrigin = isPlainLocal ? nil : "http://\(host(plain)):\(plain.port)"
        guard let secure else { return }
        let listener = secure.listener
        let port = listener.port == 443 ? "" : ":\(listener.port)"
        switch secure.source {
        case .authority(let authority):
            addresses.secureOrigin = "https://\(host(listener))\(port)"
            addresses.hasOwnAuthority = true
            root = (try authority.certificate.der, try authority.certificate.fingerprint)
        case .files:
            let named = try names.first?.description ?? secure.first.certificate.firstName
            addresses.secureOrigin = "https://\(named ?? host(listener))\(port)"
        }
    }
}

extension ServerAddresses {
    func store(at path: String) throws {
        let file = URL(filePath: path)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try JSONEncoder().encode(self).write(to: file)
    }
}
