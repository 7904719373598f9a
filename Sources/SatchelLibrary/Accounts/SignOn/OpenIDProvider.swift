import Foundation
import PublicKeys
import SatchelBase
import SatchelKit

/// An OpenID Connect provider, which says who someone is by the code flow with PKCE.
package struct OpenIDProvider: Sendable {
    /// One try at signing in. All that the flow must remember follows from one secret, which the browser keeps.
    package struct Attempt: Sendable {
        private let secret: String
        let redirectURL: String

        package init(secret: String, redirectURL: String) {
            self.secret = secret
            self.redirectURL = redirectURL
        }

        var state: String { derived("state") }
        var nonce: String { derived("nonce") }
        var verifier: String { derived("verifier") }

        private func derived(_ purpose: String) -> String { sha256("\(purpose) \(secret)".utf8).base64URL }
    }

    private struct Metadata {
        let issuer: String
        let authorization, token, keys: WebAddress
        let wantsSecretInBody: Bool
    }

    private static let answerLimit = 1 << 20

    let issuer: String
    let clientID: String
    let clientSecret: String?
    let makeClient: @Sendable () -> HTTPClient
    let now: @Sendable () -> Date

    package var host: String { WebAddress(issuer).host }

    /// Where the browser is sent.
    package func authorizationURL(for attempt: Attempt) async throws -> String {
        var address = try await discover(with: makeClient()).authorization
        let query = WebAddress.query([
            ("response_type", "code"), ("client_id", clientID), ("redirect_uri", attempt.redirectURL),
            ("scope", "openid profile"), ("state", attempt.state), ("nonce", attempt.nonce),
            ("code_challenge", sha256(attempt.verifier.utf8).base64URL), ("code_challenge_method", "S256"),
        ])
        address.query = [address.query, query].compactMap(\.self).joined(separator: "&")
        return address.text
    }

    /// - Parameter parameter: Reads the query with which the browser has come back.
    package func finish(_ attempt: Attempt, parameter: (String) -> String?) async throws -> IDToken {
        guard parameter("state") == attempt.state else { throw SignOnError.wrongState }
        guard let code = parameter("code") else { throw SignOnError.refused(parameter("error") ?? "") }
        let client = makeClient()
        let metadata = try await discover(with: client)
        let answer = try await json(from: tokenRequest(code: code, attempt, metadata), client)
        guard let token = answer.text("id_token") else { throw SignOnError.badToken(Message("it sent no ID token")) }
        let keys: [Lenient<JSONWebKey>] =
            try await json(from: HTTPRequest(metadata.keys), client).optional("keys") ?? []
        let expected = IDToken.Expectation(
            issuer: metadata.issuer, audience: clientID, nonce: attempt.nonce, now: now())
        return try IDToken(verifying: token, with: keys.compactMap(\.value), expected)
    }

    private func discover(with client: HTTPClient) async throws -> Metadata {
        let bare = { (text: String) in text.hasSuffix("/") ? String(text.dropLast()) : text }
        let address = WebAddress(bare(issuer) + "/.well-known/openid-configuration")
        let fields = try await json(from: HTTPRequest(address), client)
        let endpoint = { (name: String) in fields.url(name).map { WebAddress($0.absoluteString) } }
        guard let stated = fields.text("issuer"), let authorization = endpoint("authorization_endpoint"),
            let token = endpoint("token_endpoint"), let keys = endpoint("jwks_uri")
        else { throw SignOnError.notAProvider }
        guard bare(stated) == bare(issuer) else { throw SignOnError.otherIssuer(stated) }
        let methods: [String] = fields.optional("token_endpoint_auth_methods_supported") ?? []
        return Metadata(
            issuer: stated, authorization: authorization, token: token, keys: keys,
            wantsSecretInBody: methods.contains("client_secret_post") && !methods.contains("client_secret_basic"))
    }

    private func tokenRequest(code: String, _ attempt: Attempt, _ metadata: Metadata) -> HTTPRequest {
        var form = [
            ("grant_type", "authorization_code"), ("code", code), ("redirect_uri", attempt.redirectURL),
            ("client_id", clientID), ("code_verifier", attempt.verifier),
        ]
        var request = HTTPRequest(metadata.token, headers: ["Content-Type": "application/x-www-form-urlencoded"])
        if let clientSecret, metadata.wantsSecretInBody {
            form.append(("client_secret", clientSecret))
        } else if let clientSecret {
            request.credentials = Credentials(
                origin: metadata.token.origin, username: clientID.escapedForURL, password: clientSecret.escapedForURL)
        }
        request.body = Data(WebAddress.query(form).utf8)
        return request
    }

    private func json(from request: HTTPRequest, _ client: HTTPClient) async throws -> JSONFields {
        var request = request
        request.totalTimeout = .seconds(15)
        let response: HTTPResponse
        do { response = try await client.fetch(request, limit: Self.answerLimit) } catch let error as FetchError {
            throw SignOnError.unreachable(error)
        }
        let fields = try? JSONDecoder().decode(JSONFields.self, from: Data(response.body))
        // Only its code is shown, since its description may quote what was sent.
        if let code = fields?.text("error") { throw SignOnError.refused(code) }
        guard response.head.status != 404 else { throw SignOnError.notAProvider }
        guard response.head.isSuccess else { throw SignOnError.unreachable(response.failure) }
        guard let fields else { throw SignOnError.notAProvider }
        return fields
    }
}
