import Foundation
import HTTPServer
import SatchelBase
import SatchelCurl
import SatchelKit
import TestSupport
import Testing

/// Talks to the server over a real socket.
struct ServerTests {
    final class Running: Sendable {
        let origin: String
        let task: Task<Void, any Error>
        let client = HTTPClient(
            transport: CurlTransport(environment: ["SATCHEL_ALLOW_HOSTS": "127.0.0.1"]),
            userAgent: "Tests")

        init(_ handler: @escaping HTTPServer.Handler) throws {
            signal(SIGPIPE, SIG_IGN)
            let listener = try Listener(host: "127.0.0.1", port: 0)
            origin = "http://127.0.0.1:\(listener.port)"
            task = Task { try await HTTPServer(on: listener, handler: handler).run() }
        }

        deinit { task.cancel() }

        func get(_ path: String = "/", _ headers: HTTPHeaders = [:], limit: Int = 1 << 24) async throws -> HTTPResponse
        {
            try await client.fetch(HTTPRequest(WebAddress(origin + path), headers: headers), limit: limit)
        }
    }

    @Test func handsOverTheRequestAsItWasSent() async throws {
        let server = try Running { request in
            let parts = [request.path, request.query["q"], request.headers["x-note"], request.peer]
            return Response(type: "text/plain", bytes: parts.compactMap { $0 }.joined(separator: "|").utf8)
        }
        let response = try await server.get("/a%2Fb?q=1%2B1+2", ["X-Note": "hi"])
        #expect(response.body == Array("/a%2Fb|1+1 2|hi|127.0.0.1".utf8))
    }

    @Test func sendsAFileWholeOrInPart() async throws {
        let (folder, bytes) = (try TemporaryFolder(), audio(count: 300_000))
        let file = try #require(OpenFile(path: folder.write(bytes, to: "a.mp3")))
        let server = try Running { Response(for: $0, type: "audio/mpeg", file: file) }
        let whole = try await server.get()
        let tag = try #require(whole.head.headers["ETag"])
        #expect(whole.body == bytes)

        let part = try await server.get("/", ["Range": "bytes=100-199", "If-Range": tag])
        #expect(part.head.headers["Content-Range"] == "bytes 100-199/300000")
        #expect(part.body == Array(bytes[100..<200]))
        #expect(try await server.get("/", ["Range": "bytes=100-", "If-Range": "\"old\""]).body == bytes)
        #expect(try await server.get("/", ["Range": "bytes=300000-"]).head.status == 416)
        #expect(try await server.get("/", ["If-None-Match": tag]).head.status == 304)
    }

    @Test func compressedTextArrivesWhole() async throws {
        let text = Array(String(repeating: "moths and lamps ", count: 5000).utf8)
        let server = try Running { _ in Response(type: "text/plain", bytes: text).compressed(level: 1) }
        let response = try await server.get()
        #expect(response.head.headers["Content-Encoding"] == "gzip")
        #expect(response.body == text)
    }

    @Test func aStreamThatFailsDoesNotLookComplete() async throws {
        let server = try Running { _ in
            Response(
                body: .stream(length: nil) { write in
                    try await write([1, 2, 3])
                    throw CancellationError()
                })
        }
        await #expect(throws: FetchError.self) { try await server.get() }
    }

    @Test func aStreamEndsWhenItsClientLeaves() async throws {
        let ends = Recorder<Bool>()
        let server = try Running { _ in
            Response(
                body: .stream(length: nil) { write in
                    defer { ends.record(true) }
                    while true { try await write(Array(repeating: 0, count: 10_000)) }
                })
        }
        await #expect(throws: FetchError.self) { try await server.get(limit: 50_000) }
        #expect(try await eventually { ends.values == [true] })
    }

    @Test func stopsWhileARequestHangs() async throws {
        let arrivals = Recorder<String>()
        let server = try Running { request in
            arrivals.record(request.path)
            try? await Task.sleep(for: .seconds(600))
            return Response()
        }
        async let answer = try? server.get()
        #expect(try await eventually { !arrivals.values.isEmpty })
        server.task.cancel()
        try await server.task.value
        #expect(await answer == nil)
    }

    @Test func saysWhenThePortIsTaken() throws {
        let port = UInt16(try Listener(host: "127.0.0.1", port: 0).port)
        let failure = #expect(throws: Listener.Failure.self) { try Listener(host: "127.0.0.1", port: port) }
        #expect(failure?.description == "cannot listen on 127.0.0.1:\(port): Address already in use")
    }
}
