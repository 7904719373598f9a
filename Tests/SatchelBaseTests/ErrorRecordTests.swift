import Foundation
import SatchelBase
import Testing

struct ErrorRecordTests {
    private let busy = FetchError(WebAddress("https://feeds.example/a"), .status(503, retryAfter: .seconds(120)))

    @Test func aStoredErrorKeepsItsCodeAndCanBeSaidInAnyLanguage() throws {
        let record = ErrorRecord(storedText: ErrorRecord(busy).storedText)
        #expect(record.errorCode == .httpStatus)
        #expect(record.description == busy.description)

        let po = """
            msgid "{count} minute"
            msgid_plural "{count} minutes"
            msgstr[0] "{count} minuto"
            msgstr[1] "{count} minutoj"
            """
        let esperanto = Language(tag: "eo", catalog: try Catalog(po: po))
        #expect(record.message.text(in: esperanto).hasSuffix("try again in 2 minutoj"))
    }

    /// Libraries hold this form, so every later release has to read it.
    @Test func theStoredFormIsFixed() {
        let text = #"{"code":"limitExceeded","message":{"arguments":{"limit":3},"key":"over {limit}"}}"#
        let record = ErrorRecord(.limitExceeded, Message("over {limit}", ["limit": 3]))
        #expect(record.storedText == text)
        #expect(ErrorRecord(storedText: text) == record)
    }

    @Test(arguments: ["feeds.example: the server answered HTTP 404", "{text}.epub: it is empty", #"{"code":1}"#, ""])
    func plainTextIsReadVerbatim(text: String) {
        let record = ErrorRecord(storedText: text)
        #expect(record.errorCode == .unknown)
        #expect(record.message.text(in: .pseudo) == text)
    }

    @Test func aCodeFromALaterReleaseKeepsItsMessage() {
        let record = ErrorRecord(storedText: #"{"code":"later","message":{"arguments":{},"key":"it broke"}}"#)
        #expect(record.errorCode == .unknown)
        #expect(record.description == "it broke")
    }

    @Test func noPasswordIsStored() {
        let quoted = Message(verbatim: "could not reach https://ada:hunter2@cdn.example/1.mp3")
        let error = FetchError(WebAddress("https://ada:hunter2@feeds.example/a?token=hunter2"), .connection(quoted))
        let text = ErrorRecord(error).storedText
        #expect(!text.contains("hunter2"))
        #expect(text.contains("https://cdn.example/1.mp3"))
    }
}
