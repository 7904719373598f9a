import Foundation

/// An error as a plain value, which can be stored now and shown later in any language.
package struct ErrorRecord: CodedError, Hashable {
    package let errorCode: ErrorCode
    package let message: Message

    package init(_ errorCode: ErrorCode, _ message: Message) {
        self.errorCode = errorCode
        self.message = message
    }

    /// An error that has no code keeps its description verbatim.
    package init(_ error: any Error) {
        if let error = error as? any CodedError {
            self.init(error.errorCode, error.message)
        } else {
            self.init(text: "\(error)")
        }
    }

    private init(text: String) {
        self.init(.unknown, Message(verbatim: text))
    }

    package var withoutPasswords: ErrorRecord {
        ErrorRecord(errorCode, message.mapTexts { $0.withoutPasswords })
    }
}

extension ErrorRecord {
    private struct Stored: Codable {
        /// Not an `ErrorCode`, so that the message outlives a code that only a later release knows.
        let code: String
        let message: Message
    }

    /// The code, the message's key and its arguments, as JSON. No address in it has a password.
    package var storedText: String {
        let stored = Stored(code: errorCode.rawValue, message: withoutPasswords.message)
        guard let json = try? JSONEncoder.satchel().encode(stored) else { return withoutPasswords.description }
        return String(decoding: json, as: UTF8.self)
    }

    /// Any other text, such as the English that release 0.1.0 stored, is kept verbatim.
    package init(storedText text: String) {
        guard text.hasPrefix("{"), let stored = try? JSONDecoder().decode(Stored.self, from: Data(text.utf8)) else {
            self.init(text: text)
            return
        }
        self.init(ErrorCode(rawValue: stored.code) ?? .unknown, stored.message)
    }
}

/// In the API and in exports an error is a string, in the language that is current when it is encoded.
extension ErrorRecord: Codable {
    package init(from decoder: any Decoder) throws {
        self.init(text: try String(from: decoder))
    }

    package func encode(to encoder: any Encoder) throws {
        try message.translated.encode(to: encoder)
    }
}
