import SatchelBase

/// A value that a field cannot have.
package struct InvalidField: CodedError {
    package let message: Message

    /// - Parameter message: Where it names a field of Satchel's JSON, it does so with the argument `field`.
    package init(_ message: Message) {
        self.message = message
    }

    package var errorCode: ErrorCode { .invalidValue }

    /// The same error for a front end that has other names for the fields.
    package func renamingField(_ rename: (String) -> String) -> InvalidField {
        guard case .text(let field)? = message.arguments["field"] else { return self }
        return InvalidField(message.setting("field", to: rename(field)))
    }
}
