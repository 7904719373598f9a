import CGnuTLS
import Foundation
import SatchelBase

/// What a certificate is for: a host, by its name or its address.
package enum HostName: Hashable, Sendable, CustomStringConvertible {
    /// In lower case.
    case domain(String)
    case address(IPAddress)

    /// Nil unless it is one or the other.
    package init?(_ text: String) {
        let name = text.trimmed.lowercased()
        if name.contains(":") || name.wholeMatch(of: /[0-9.]+/) != nil {
            guard let address = IPAddress(name) else { return nil }
            self = .address(address)
        } else {
            guard name.utf8.count <= 253, name.wholeMatch(of: /([a-z0-9][a-z0-9-]*\.)*[a-z0-9][a-z0-9-]*/) != nil else {
                return nil
            }
            self = .domain(name)
        }
    }

    /// As it is written in a URL.
    package var description: String {
        switch self {
        case .domain(let name): name
        case .address(let address): address.isVersion4 ? address.description : "[\(address)]"
        }
    }

    var encoded: (type: gnutls_x509_subject_alt_name_t, bytes: [UInt8]) {
        switch self {
        case .domain(let name): (GNUTLS_SAN_DNSNAME, Array(name.utf8))
        case .address(let address):
            (
                GNUTLS_SAN_IPADDRESS,
                withUnsafeBytes(of: address.bits.bigEndian) { $0.suffix(address.isVersion4 ? 4 : 16).map(\.self) }
            )
        }
    }
}

/// An X.509 certificate.
package struct Certificate {
    let handle: Handle

    /// Reads the first that a text holds.
    package init(pem: String) throws {
        handle = try Handle(gnutls_x509_crt_init, free: gnutls_x509_crt_deinit)
        try check(withDatum(pem.utf8) { gnutls_x509_crt_import(handle.pointer, $0, GNUTLS_X509_FMT_PEM) })
    }

    init() throws {
        handle = try Handle(gnutls_x509_crt_init, free: gnutls_x509_crt_deinit)
    }

    package var der: [UInt8] {
        get throws { try exported { gnutls_x509_crt_export2(handle.pointer, GNUTLS_X509_FMT_DER, $0) } }
    }

    package var pem: String {
        get throws {
            String(
                decoding: try exported { gnutls_x509_crt_export2(handle.pointer, GNUTLS_X509_FMT_PEM, $0) },
                as: UTF8.self)
        }
    }

    /// Its SHA-256, in the pairs of digits that phones show.
    package var fingerprint: String {
        get throws { sha256(try der).map { String(format: "%02X", $0) }.joined(separator: " ") }
    }

    package var expiry: Date {
        Date(timeIntervalSince1970: TimeInterval(gnutls_x509_crt_get_expiration_time(handle.pointer)))
    }

    /// The first of its names, unless that is an address or a wildcard.
    package var firstName: String? {
        var name = [UInt8](repeating: 0, count: 256)
        var count = name.count
        let type = gnutls_x509_crt_get_subject_alt_name(handle.pointer, 0, &name, &count, nil)
        guard type == GNUTLS_SAN_DNSNAME.rawValue else { return nil }
        return HostName(String(decoding: name.prefix(count), as: UTF8.self))?.description
    }

    package func covers(_ host: HostName) -> Bool {
        let name = if case .address(let address) = host { address.description } else { host.description }
        return gnutls_x509_crt_check_hostname(handle.pointer, name) != 0
    }

    /// Whether an authority's constraints let it vouch for a host.
    package func permits(_ host: HostName) throws -> Bool {
        let constraints = try Handle(gnutls_x509_name_constraints_init, free: gnutls_x509_name_constraints_deinit)
        try check(gnutls_x509_crt_get_name_constraints(handle.pointer, constraints.pointer, 0, nil))
        let (type, bytes) = host.encoded
        return withDatum(bytes) { gnutls_x509_name_constraints_check(constraints.pointer, type, $0) } != 0
    }
}

/// A chain of certificates, and the private key of the first.
package struct Identity: Equatable, Sendable {
    package let certificatesPEM: String
    package let keyPEM: String

    /// Throws unless both can be read, and belong together.
    package init(certificatesPEM: String, keyPEM: String) throws {
        let credentials = try Handle(gnutls_certificate_allocate_credentials, free: gnutls_certificate_free_credentials)
        let status = withDatum(certificatesPEM.utf8) { certificates in
            withDatum(keyPEM.utf8) {
                gnutls_certificate_set_x509_key_mem(credentials.pointer, certificates, $0, GNUTLS_X509_FMT_PEM)
            }
        }
        try check(status)
        self.certificatesPEM = certificatesPEM
        self.keyPEM = keyPEM
    }

    package var certificate: Certificate { get throws { try Certificate(pem: certificatesPEM) } }
}
