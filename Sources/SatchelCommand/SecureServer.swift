import Foundation
import HTTPServer
import PublicKeys
import SatchelBase
import SatchelLibrary
import SatchelServer

/// Where the server's certificate comes from.
enum CertificateSource: Sendable {
    case authority(Authority)
    case files(CertificateFiles)

    init(for library: Library, in context: Context) throws {
        switch (context.variable("SATCHEL_TLS_CERTIFICATE"), context.variable("SATCHEL_TLS_KEY")) {
        case (nil, nil): self = .authority(try Authority(of: library, covering: context.tlsNames))
        case (let certificate?, let key?): self = .files(CertificateFiles(certificatePath: certificate, keyPath: key))
        default: throw CommandError("SATCHEL_TLS_CERTIFICATE and SATCHEL_TLS_KEY go together; set both or neither")
        }
    }

    func identity(renewing current: Identity?) throws -> Identity {
        switch self {
        case .authority(let authority): try authority.identity(renewing: current)
        case .files(let files): try files.read()
        }
    }
}

/// Serves HTTPS, and hands its socket to a new server whenever there is a new certificate.
struct SecureServer: Sendable {
    private static let checkInterval = Duration.seconds(5)
    /// How long uploads and streams may go on under the old certificate.
    private static let lingering = Duration.seconds(3600)

    let listener: Listener
    let source: CertificateSource
    let first: Identity

    /// Why browsers will refuse the owner's certificate.
    func warnings(at addresses: ServerAddresses) throws -> [String] {
        let certificate = try first.certificate
        let host = HostName(WebAddress(addresses.secureOrigin ?? "").host)
        var warnings: [String] = []
        if certificate.expiry < Date() {
            warnings.append("The certificate expired on \(Readable.day(certificate.expiry)).")
        }
        if let host, !certificate.covers(host) {
            warnings.append("The certificate is not for \(host). Give a name that it is for in SATCHEL_TLS_NAMES.")
        }
        return warnings
    }

    func run(handler: @escaping HTTPServer.Handler, log: @escaping @Sendable (String) -> Void) async throws {
        let (identities, renewals) = AsyncStream<Identity>.makeStream()
        renewals.yield(first)
        try await withThrowingDiscardingTaskGroup { group in
            for await identity in identities {
                let tls = (identity.certificatesPEM, identity.keyPEM)
                group.addTask {
                    do {
                        try await HTTPServer(on: listener, tls: tls, handler: handler).run { stopAccepting in
                            guard let next = await successor(of: identity, log: log) else { return }
                            stopAccepting()
                            renewals.yield(next)
                            log("HTTPS has a new certificate")
                            try? await Task.sleep(for: Self.lingering)
                        }
                    } catch {
                        renewals.finish()
                        throw error
                    }
                }
            }
        }
    }

    /// Nil once the task is cancelled. Files that are half renewed leave the old certificate in use.
    private func successor(of identity: Identity, log: (String) -> Void) async -> Identity? {
        var reported: String?
        while (try? await Task.sleep(for: Self.checkInterval)) != nil {
            do {
                let latest = try source.identity(renewing: identity)
                guard latest != identity else { continue }
                guard try latest.certificate.expiry > Date() else { throw CommandError("the new one has expired") }
                return latest
            } catch {
                let reason = "\(error)"
                if exchange(&reported, with: reason) != reason { log("HTTPS keeps its old certificate: \(reason)") }
            }
        }
        return nil
    }
}

extension Context {
    var tlsNames: [HostName] {
        get throws {
            try (variable("SATCHEL_TLS_NAMES") ?? "").split { $0 == "," || $0 == " " }.map { entry in
                guard let host = HostName(String(entry)) else {
                    throw CommandError("SATCHEL_TLS_NAMES takes host names or IP addresses, not '\(entry)'")
                }
                return host
            }
        }
    }
}
