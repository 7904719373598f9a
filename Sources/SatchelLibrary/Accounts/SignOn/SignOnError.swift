import SatchelBase

package enum SignOnError: CodedError {
    case notSetUp
    case unreachable(FetchError)
    case notAProvider
    case otherIssuer(String)
    case wrongState
    /// With the provider's code for why.
    case refused(String)
    case badToken(Message)
    case notLinked
    case linkedToAnother

    package var errorCode: ErrorCode {
        switch self {
        case .notSetUp: .notFound
        case .unreachable(let error): error.errorCode
        case .notAProvider, .otherIssuer: .unreadableResponse
        case .wrongState, .refused, .badToken, .notLinked: .forbidden
        case .linkedToAnother: .alreadyExists
        }
    }

    package var message: Message {
        switch self {
        case .notSetUp:
            Message("single sign-on is not set up")
        case .unreachable(let error):
            Message(
                "the sign-on provider cannot be reached, but passwords still work: {reason}", ["reason": error.message])
        case .notAProvider:
            Message("the sign-on provider's answer is not OpenID Connect; the owner should check the issuer's address")
        case .otherIssuer(let name):
            Message(
                "the sign-on provider calls itself {name}; the owner should give that as the issuer",
                ["name": name.prefix(200)])
        case .wrongState:
            Message("this sign-in was not begun in this browser, or took too long; try again")
        case .refused("invalid_client"), .refused("unauthorized_client"):
            Message("the sign-on provider has refused Satchel; the owner should check the client ID and its secret")
        case .refused(let code):
            // Anyone can put a text into the address that the browser comes back to.
            Message(
                "the sign-on provider has refused ({code})",
                ["code": code.prefix { $0.isLetter || $0 == "_" }.prefix(40)])
        case .badToken(let reason):
            Message("the sign-on provider's answer was not accepted: {reason}", ["reason": reason])
        case .notLinked:
            Message("that account is not linked to a user here; sign in with your password, and link it in Settings")
        case .linkedToAnother:
            Message("that account is linked to another user")
        }
    }
}
