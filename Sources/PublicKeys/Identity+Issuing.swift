import CGnuTLS
import Foundation
import SatchelBase

/// All that an authority may vouch for. Both kinds are always given, since a kind that is left out is free.
package struct NameConstraints {
    /// Each with all the names under it.
    package var domains: [String]
    /// Each without the names under it, so that a computer called `dev` does not bring all of `.dev` along.
    package var bareNames: [String]
    /// In CIDR notation.
    package var networks: [String]

    package init(domains: [String], bareNames: [String], networks: [String]) {
        self.domains = domains
        self.bareNames = bareNames
        self.networks = networks
    }

    fileprivate func write(to certificate: Certificate) throws {
        let list = try Handle(gnutls_x509_name_constraints_init, free: gnutls_x509_name_constraints_deinit)
        for name in domains + bareNames {
            try check(
                withDatum(name.utf8) {
                    gnutls_x509_name_constraints_add_permitted(list.pointer, GNUTLS_SAN_DNSNAME, $0)
                })
        }
        for name in bareNames {
            try check(
                withDatum(".\(name)".utf8) {
                    gnutls_x509_name_constraints_add_excluded(list.pointer, GNUTLS_SAN_DNSNAME, $0)
                })
        }
        for network in networks {
            let bytes = try exported { gnutls_x509_cidr_to_rfc5280(network, $0) }
            try check(
                withDatum(bytes) { gnutls_x509_name_constraints_add_permitted(list.pointer, GNUTLS_SAN_IPADDRESS, $0) })
        }
        try check(gnutls_x509_crt_set_name_constraints(certificate.handle.pointer, list.pointer, 1))
    }
}

extension Identity {
    /// A new root, which can sign servers' certificates and no other authority's.
    package static func authority(
        named name: String, within constraints: NameConstraints, validFor period: DateInterval
    ) throws -> Identity {
        try make(named: name, validFor: period, issuer: nil) { certificate in
            try check(gnutls_x509_crt_set_basic_constraints(certificate.handle.pointer, 1, 0))
            try check(gnutls_x509_crt_set_key_usage(certificate.handle.pointer, UInt32(GNUTLS_KEY_KEY_CERT_SIGN)))
            try constraints.write(to: certificate)
        }
    }

    /// A server's certificate from this authority, with a new key.
    package func issue(named name: String, for hosts: [HostName], validFor period: DateInterval) throws -> Identity {
        try Self.make(named: name, validFor: period, issuer: self) { certificate in
            let pointer = certificate.handle.pointer
            try check(gnutls_x509_crt_set_basic_constraints(pointer, 0, -1))
            try check(gnutls_x509_crt_set_key_usage(pointer, UInt32(GNUTLS_KEY_DIGITAL_SIGNATURE)))
            try check(gnutls_x509_crt_set_key_purpose_oid(pointer, GNUTLS_KP_TLS_WWW_SERVER, 0))
            for (type, bytes) in hosts.map(\.encoded) {
                try check(
                    gnutls_x509_crt_set_subject_alt_name(
                        pointer, type, bytes, UInt32(bytes.count), UInt32(GNUTLS_FSAN_APPEND)))
            }
        }
    }

    /// - Parameter issuer: Nil for one that signs itself.
    private static func make(
        named name: String, validFor period: DateInterval, issuer: Identity?, extend: (Certificate) throws -> Void
    ) throws -> Identity {
        let key = try PrivateKey()
        let certificate = try Certificate()
        let pointer = certificate.handle.pointer
        // A serial number must be positive.
        let serial = [1] + (1..<16).map { _ in UInt8.random(in: .min ... .max) }
        try check(gnutls_x509_crt_set_version(pointer, 3))
        try check(gnutls_x509_crt_set_serial(pointer, serial, serial.count))
        try check(gnutls_x509_crt_set_dn_by_oid(pointer, GNUTLS_OID_X520_COMMON_NAME, 0, name, UInt32(name.utf8.count)))
        try check(gnutls_x509_crt_set_activation_time(pointer, time_t(period.start.timeIntervalSince1970)))
        try check(gnutls_x509_crt_set_expiration_time(pointer, time_t(period.end.timeIntervalSince1970)))
        try check(gnutls_x509_crt_set_key(pointer, key.handle.pointer))
        try extend(certificate)

        let signer = try issuer?.certificate ?? certificate
        let signersKey = try issuer.map { try PrivateKey(pem: $0.keyPEM) } ?? key
        let keyID = try key.id
        let signersKeyID = try signersKey.id
        try check(gnutls_x509_crt_set_subject_key_id(pointer, keyID, keyID.count))
        try check(gnutls_x509_crt_set_authority_key_id(pointer, signersKeyID, signersKeyID.count))
        try withExtendedLifetime((signer, signersKey)) {
            try check(
                gnutls_x509_crt_sign2(pointer, signer.handle.pointer, signersKey.handle.pointer, GNUTLS_DIG_SHA256, 0))
        }
        return try Identity(certificatesPEM: certificate.pem, keyPEM: key.pem)
    }
}

private struct PrivateKey {
    let handle: Handle

    /// A new one on the curve P-256, which every phone takes.
    init() throws {
        handle = try Handle(gnutls_x509_privkey_init, free: gnutls_x509_privkey_deinit)
        try check(gnutls_x509_privkey_generate(handle.pointer, GNUTLS_PK_ECDSA, 256, 0))
    }

    init(pem: String) throws {
        handle = try Handle(gnutls_x509_privkey_init, free: gnutls_x509_privkey_deinit)
        try check(withDatum(pem.utf8) { gnutls_x509_privkey_import(handle.pointer, $0, GNUTLS_X509_FMT_PEM) })
    }

    var pem: String {
        get throws {
            String(
                decoding: try exported { gnutls_x509_privkey_export2(handle.pointer, GNUTLS_X509_FMT_PEM, $0) },
                as: UTF8.self)
        }
    }

    var id: [UInt8] {
        get throws {
            var id = [UInt8](repeating: 0, count: 20)
            var count = id.count
            try check(gnutls_x509_privkey_get_key_id(handle.pointer, 0, &id, &count))
            return id
        }
    }
}
