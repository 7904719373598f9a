import Foundation
import PublicKeys
import SatchelBase

/// Who a provider says that someone is. One exists only if its signature and its claims hold.
package struct IDToken: Sendable {
    struct Expectation {
        let issuer: String
        let audience: String
        let nonce: String
        let now: Date
    }

    /// How far the provider's clock may be from this one.
    private static let leeway: TimeInterval = 60

    let issuer: String
    let subject: String
    /// It is neither unique nor permanent, so it only names a new user.
    let suggestedName: String?

    init(verifying token: String, with keys: [JSONWebKey], _ expected: Expectation) throws(SignOnError) {
        let parts = token.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 3, let header = Self.fields(in: parts[0]), let claims = Self.fields(in: parts[1]),
            let signature = [UInt8](base64URL: parts[2])
        else { throw .badToken(Message("it cannot be read")) }

        guard let algorithm = header.text("alg").flatMap(JSONWebKey.Algorithm.init), !header.names.contains("crit")
        else {
            throw .badToken(Message("its algorithm is neither RS256 nor ES256"))
        }
        let candidates = keys.filter { header.text("kid") == nil || $0.kid == header.text("kid") }
        guard candidates.contains(where: { $0.verifies(signature, of: "\(parts[0]).\(parts[1])", by: algorithm) })
        else {
            throw .badToken(Message("its signature is not the provider's"))
        }
        try Self.check(claims, against: expected)
        guard let subject = (claims.optional("sub") as String?)?.nonEmpty else {
            throw .badToken(Message("it has no subject"))
        }
        issuer = expected.issuer
        self.subject = subject
        suggestedName = claims.text("preferred_username") ?? claims.text("name") ?? claims.text("email")
    }

    private static func check(_ claims: JSONFields, against expected: Expectation) throws(SignOnError) {
        guard claims.optional("iss") == expected.issuer else { throw .badToken(Message("it is from another issuer")) }
        let audiences: [String] = claims.optional("aud") ?? claims.optional("aud").map { [$0] } ?? []
        let party: String? = claims.optional("azp") ?? (audiences.count == 1 ? audiences[0] : nil)
        guard audiences.contains(expected.audience), party == expected.audience else {
            throw .badToken(Message("its audience is another app"))
        }
        guard claims.optional("nonce") == expected.nonce else {
            throw .badToken(Message("its nonce is that of another sign-in"))
        }
        let now = expected.now.timeIntervalSince1970
        guard let expiry: Double = claims.optional("exp"), now < expiry + leeway,
            now > (claims.optional("nbf") ?? 0) - leeway
        else { throw .badToken(Message("it has expired or is not valid yet; check the clocks of both servers")) }
    }

    private static func fields(in part: String) -> JSONFields? {
        [UInt8](base64URL: part).flatMap { try? JSONDecoder().decode(JSONFields.self, from: Data($0)) }
    }
}
