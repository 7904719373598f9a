import SatchelBase
import SatchelKit

/// How to get a service's key. It is thrown when there is none.
package struct KeyAdvice: CodedError {
    package let service: String
    package let setting: Setting
    /// Where a key is made, and what to do there.
    package let address: String
    package let steps: Message

    package var errorCode: ErrorCode { .missingKey }

    package var message: Message {
        Message(
            "{service} needs a free key: at {address}, {steps}. Enter it in Settings, or set {variable}",
            ["service": service, "address": address, "steps": steps, "variable": setting.variable])
    }

    /// Calls the service's client, which is nil without a key. If the key is refused, the error says where it is set.
    func call<Client, Value>(_ client: Client?, _ body: (Client) async throws -> Value) async throws -> Value {
        guard let client else { throw self }
        do { return try await body(client) } catch let error as ServiceError where error.kind == .badKey {
            throw ServiceError(
                service: service, .badKey,
                Message(
                    "{reason}; check it in Settings or {variable}",
                    ["reason": error.reason, "variable": setting.variable]))
        }
    }

    /// Names a key in the database without holding it.
    func account(of key: String?) -> String {
        "\(service):\(Secret.hash(key ?? "").prefix(12)):"
    }
}
