import Foundation
import SatchelBase

/// What every client does with a request: send it, retry it, and turn the answer into a value or a `ServiceError`.
struct ServiceConnection: Sendable {

    let service: String
    let origin: String
    let client: HTTPClient
    let retryPolicy: RetryPolicy
    var key: (header: String, prefix: String, value: String)?
    var headers: HTTPHeaders = [:]
    var answerLimit = 16 << 20
    /// Reads a refusal in the service's own terms; nil if the status says it all.
    let explain: @Sendable (HTTPResponse) -> ServiceError?
    /// Sees every answer, those of retries too.
    var observe: @Sendable (HTTPResponse) async -> Void = { _ in }

    func get<Answer: Decodable>(_ path: String, _ parameters: KeyValuePairs<String, String?>) async throws -> Answer {
        try await get(path, query: WebAddress.query(parameters.compactMap { name, value in value.map { (name, $0) } }))
    }

    func get<Answer: Decodable>(_ path: String, query: String?) async throws -> Answer {
        let request = request(path, query: query)
        return try decode(await retryPolicy.run { try await send(request) })
    }

    func request(_ path: String, query: String? = nil) -> HTTPRequest {
        var address = WebAddress(origin + path)
        address.query = query?.nonEmpty
        var request = HTTPRequest(address, headers: headers)
        (request.idleTimeout, request.totalTimeout) = (.seconds(15), .seconds(25))
        if let key { request.headers[key.header] = key.prefix + key.value }
        return request
    }

    func decode<Answer: Decodable>(_ response: HTTPResponse) throws -> Answer {
        do { return try JSONDecoder().decode(Answer.self, from: Data(response.body)) } catch let error as DecodingError
        {
            throw ServiceError(
                service: service, .unreadable,
                Message("its answer could not be read ({reason})", ["reason": error.summary]))
        }
    }

    /// One try. Throws unless the answer is a success.
    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
        try Task.checkCancellation()
        let response: HTTPResponse
        do { response = try await client.fetch(request, limit: answerLimit) } catch let error as FetchError {
            throw ServiceError.failed(service, with: error)
        } catch {
            try Task.checkCancellation()
            throw ServiceError(
                service: service, .unavailable, withoutKey(Message(verbatim: error.localizedDescription)))
        }
        await observe(response)
        guard !response.head.isSuccess else { return response }
        guard let refusal = explain(response) else { throw ServiceError.failed(service, with: response.failure) }
        // A service's own message may quote the key.
        throw refusal.reason == withoutKey(refusal.reason)
            ? refusal : ServiceError(service: service, refusal.kind, withoutKey(refusal.reason))
    }

    private func withoutKey(_ message: Message) -> Message {
        guard let key = key?.value, key.count >= 8 else { return message }
        return message.mapTexts { $0.replacing(key, with: "…") }
    }
}

extension HTTPResponse {
    func decoded<Value: Decodable>(as type: Value.Type) -> Value? {
        try? JSONDecoder().decode(type, from: Data(body))
    }
}
