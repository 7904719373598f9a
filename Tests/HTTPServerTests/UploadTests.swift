import Foundation
import HTTPServer
import SatchelBase
import SatchelKit
import TestSupport
import Testing

struct UploadTests {
    private static let formType = "multipart/form-data; boundary=edge"
    private static let fileHead =
        "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a é.pdf\"\r\n\r\n"
    private static let otherField = "--edge\r\nContent-Disposition: form-data; name=\"note\"\r\n\r\nhello\r\n"
    private static let closing = "\r\n--edge--\r\n"

    private let pieces = Recorder<[UInt8]>()

    /// Returns the file's name, or the error, as the handler saw it.
    private func upload(_ body: [UInt8], type: String = formType, limit: Int = 1 << 24) async throws -> String {
        let server = try ServerTests.Running { [pieces] request in
            do {
                let name = try await request.readUploadedFile(limit: limit) { pieces.record($0) }
                return Response(type: "text/plain", bytes: name.utf8)
            } catch {
                return Response(type: "text/plain", bytes: "\(error)".utf8)
            }
        }
        defer { withExtendedLifetime(server) {} }
        var request = HTTPRequest(WebAddress(server.origin + "/?name=plain.pdf"), headers: ["Content-Type": type])
        request.body = Data(body)
        return String(decoding: try await server.client.fetch(request, limit: 1000).body, as: UTF8.self)
    }

    @Test func aPlainBodyArrivesInBoundedPieces() async throws {
        let file = audio(count: 3_000_000)
        #expect(try await upload(file, type: "application/pdf") == "plain.pdf")
        #expect(Array(pieces.values.joined()) == file)
        #expect(pieces.values.allSatisfy { $0.count < 512 << 10 })
    }

    @Test func aFormsFileSurvivesWhatLooksLikeABoundary() async throws {
        var random = SeededRandom(seed: 1)
        let file = random.text(of: ["\r\n", "\r", "--", "\r\n--edg", "x", "\0"], count: 300_000...300_000)
        let form = Self.otherField + Self.fileHead + file + "\r\n" + Self.otherField + "--edge--\r\n"
        #expect(try await upload(Array(form.utf8)) == "a é.pdf")
        #expect(Array(pieces.values.joined()) == Array(file.utf8))
        #expect(pieces.values.count > 1)
    }

    @Test(arguments: [
        ("a preamble\r\n" + fileHead + "one" + closing, formType, "one"),
        (fileHead + "one\r\n--edge--", formType, "one"),
        (fileHead + "one" + closing, #"Multipart/Form-Data; charset=utf-8; boundary="edge""#, "one"),
        (fileHead + closing, formType, ""),
    ])
    func readsTheFormsThatClientsWrite(form: String, type: String, content: String) async throws {
        #expect(try await upload(Array(form.utf8), type: type) == "a é.pdf")
        #expect(Array(pieces.values.joined()) == Array(content.utf8))
    }

    @Test(arguments: [
        (fileHead + "one", formType, Request.MalformedForm.incomplete),
        (otherField + "--edge--\r\n", formType, .noFile),
        (fileHead + "one\r\n" + fileHead + "two" + closing, formType, .severalFiles),
        (fileHead + "one" + closing, "multipart/form-data", .noBoundary),
        (fileHead + "one" + closing, "multipart/form-data; boundary=other", .noFile),
    ])
    func refusesAMalformedForm(form: String, type: String, fault: Request.MalformedForm) async throws {
        #expect(try await upload(Array(form.utf8), type: type) == fault.description)
    }

    @Test func refusesABodyOverTheLimitUnread() async throws {
        let answer = try await upload(audio(count: 3000), type: "application/pdf", limit: 2048)
        #expect(answer == "the body is too large (the limit is 2 KiB)")
        #expect(pieces.values.isEmpty)
    }
}
