/// An error that can reach a person: a code for programs, and a message for any language. Its description is English.
package protocol CodedError: Error, CustomStringConvertible {
    var errorCode: ErrorCode { get }
    /// Starts in lower case and has no full stop, so that it can follow a prefix. It holds no secret.
    var message: Message { get }
}

extension CodedError {
    package var description: String { message.description }

    /// The same error, said of a file or an address.
    package func about(_ subject: some MessageArgument) -> ErrorRecord {
        ErrorRecord(errorCode, message.about(subject))
    }
}

extension Message {
    /// As in `list.csv: it is empty`.
    package func about(_ subject: some MessageArgument) -> Message {
        Message("{subject}: {reason}", ["subject": subject, "reason": self])
    }
}
