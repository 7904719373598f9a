import Foundation
import SatchelBase

/// Why a service gave no usable answer. Its description is fit to show to people, and never holds a key.
public struct ServiceError: LocalizedError, CustomStringConvertible, Sendable {
    /// The sort of failure. Later versions may add more, so a `switch` needs a `default`.
    public struct Kind: Hashable, Sendable {
        /// The key is missing or wrong, or it is not allowed to make this call.
        public static let badKey = Kind(name: "badKey")
        /// The allowance for this hour or day is used up. Asking again sooner does not help.
        public static let quotaSpent = Kind(name: "quotaSpent")
        /// Requests came too fast.
        public static let throttled = Kind(name: "throttled")
        /// The service stayed silent.
        public static let timedOut = Kind(name: "timedOut")
        /// There is no connection, or the service is having trouble.
        public static let unavailable = Kind(name: "unavailable")
        /// The answer is not the JSON that was expected. The description names the field.
        public static let unreadable = Kind(name: "unreadable")
        /// The service has no such thing.
        public static let notFound = Kind(name: "notFound")
        /// The service turned the request down for another reason.
        public static let refused = Kind(name: "refused")

        let name: String
    }

    /// The service's name, such as `YouTube`.
    public let service: String
    /// The sort of failure.
    public let kind: Kind
    /// How long the service asked to be left alone, if it said.
    public let retryAfter: Duration?

    package let reason: Message
    /// Whether the same request might work a moment later.
    var isTransient = false
    /// What the transport or the status said, if the service gave no reason of its own.
    package var cause: FetchError.Cause?

    package init(service: String, _ kind: Kind, _ reason: Message, retryAfter: Duration? = nil) {
        self.service = service
        self.kind = kind
        self.reason = reason
        self.retryAfter = retryAfter
    }

    /// The service and the cause, as in `Unsplash: the key is not valid`.
    public var description: String { message.description }

    /// The same as `description`.
    public var errorDescription: String? { description }
}

extension ServiceError: CodedError {
    package var errorCode: ErrorCode {
        switch kind {
        case .badKey: .badKey
        case .quotaSpent: .quotaSpent
        case .throttled: .throttled
        case .timedOut: .timedOut
        case .unreadable: .unreadableResponse
        case .notFound: .notFound
        case .refused: .refused
        default: .serviceUnavailable
        }
    }

    package var message: Message { reason.about(service) }
}

extension ServiceError {
    static func failed(_ service: String, with cause: FetchError) -> ServiceError {
        var error = ServiceError(service: service, kind(of: cause.cause), cause.reason, retryAfter: cause.retryAfter)
        error.cause = cause.cause
        // Someone has already waited long for a time-out.
        error.isTransient = cause.isTransient && error.kind != .timedOut
        return error
    }

    private static func kind(of cause: FetchError.Cause) -> Kind {
        switch cause {
        case .timedOut: .timedOut
        case .status(404, _): .notFound
        case .status(..<500, _): .refused
        default: .unavailable
        }
    }

    static func throttled(_ service: String, retryAfter: Duration?) -> ServiceError {
        let reason =
            if let retryAfter {
                Message("too many requests, its limit is reached; try again in {duration}", ["duration": retryAfter])
            } else {
                Message("too many requests, its limit is reached; try again a minute later")
            }
        var error = ServiceError(service: service, .throttled, reason, retryAfter: retryAfter)
        error.isTransient = retryAfter != nil
        return error
    }
}
