import PublicKeys
import SatchelBase
import TestSupport
import Testing

@testable import SatchelLibrary

struct AuthorityTests {
    let fixture: Fixture
    let computer = LocalHosts(computerName: "dev", addresses: ["192.168.1.5"].compactMap(IPAddress.init))

    init() throws {
        fixture = try Fixture()
    }

    func authority(covering names: String...) throws -> Authority {
        try Authority(of: fixture.library, covering: names.compactMap(HostName.init), on: computer)
    }

    @Test(arguments: [
        ("dev", true), ("nas.local", true), ("10.1.2.3", true), ("fd00::1", true), ("books.example", true),
        ("web.dev", false), ("bank.example", false), ("plan", false), ("192.0.2.1", false), ("2001:db8::1", false),
    ])
    func theRootIsForPrivateNamesAndTheOwnersAlone(name: String, isPermitted: Bool) throws {
        #expect(try authority(covering: "books.example").certificate.permits(#require(HostName(name))) == isPermitted)
    }

    @Test func aCertificateIsRenewedBeforeItEndsAndForANewAddress() throws {
        let authority = try authority()
        let first = try authority.identity(renewing: nil, on: computer)
        fixture.advance(by: 200 * 86_400)
        #expect(try authority.identity(renewing: first, on: computer) == first)

        let moved = LocalHosts(computerName: "renamed", addresses: ["10.0.0.9"].compactMap(IPAddress.init))
        let second = try authority.identity(renewing: first, on: moved).certificate
        #expect(
            ["10.0.0.9", "renamed.local", "renamed"].compactMap(HostName.init).map(second.covers) == [
                true, true, false,
            ])

        fixture.advance(by: 80 * 86_400)
        #expect(try authority.identity(renewing: first, on: computer).certificate.expiry > first.certificate.expiry)
        #expect(try self.authority().certificate.fingerprint == authority.certificate.fingerprint)
    }
}
