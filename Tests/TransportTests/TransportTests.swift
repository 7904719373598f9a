import Foundation
import SatchelBase
import SatchelCurl
import SatchelKit
import SatchelURLSession
import TestSupport
import Testing

enum Stack: CaseIterable {
    case curl, urlSession

    var client: HTTPClient {
        let transport: any Transport =
            self == .curl ? CurlTransport(environment: ["SATCHEL_ALLOW_HOSTS": "127.0.0.1"]) : URLSessionTransport()
        return HTTPClient(transport: transport, userAgent: "Tests\r\nX-Smuggled: 1")
    }

    func get(_ server: ScriptedServer, _ adjust: (inout HTTPRequest) -> Void = { _ in }) async throws -> HTTPResponse {
        defer { withExtendedLifetime(server) {} }
        var request = HTTPRequest(WebAddress(server.origin + "/a%2Fb c.mp3?x=%3D"))
        adjust(&request)
        return try await client.fetch(request, limit: 1000)
    }

    func failure(of server: ScriptedServer, _ adjust: (inout HTTPRequest) -> Void = { _ in }) async -> FetchError.Cause?
    {
        await #expect(throws: FetchError.self) { try await get(server, adjust) }?.cause
    }
}

/// What both transports promise, on real sockets.
struct TransportTests {
    let hello = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\nX-Ratelimit-Limit: 50\r\n\r\nhello"

    @Test(arguments: Stack.allCases)
    func aRequestWithABodyIsAPost(stack: Stack) async throws {
        let server = ScriptedServer(answer: hello.utf8)
        _ = try await stack.get(server) { $0.body = Data("{}".utf8) }
        let request = try #require(server.requests.first)
        #expect(request.hasPrefix("POST /") && request.contains("Content-Length: 2"))
    }

    @Test(arguments: Stack.allCases)
    func sendsEscapesUnchangedAndNoSmuggledHeader(stack: Stack) async throws {
        let server = ScriptedServer(answer: hello.utf8)
        let response = try await stack.get(server)
        #expect(response.body == Array("hello".utf8) && response.head.headers["x-ratelimit-limit"] == "50")
        let request = try #require(server.requests.first)
        #expect(request.hasPrefix("GET /a%2Fb%20c.mp3?x=%3D HTTP/1.1") && request.contains("gzip"))
        #expect(!request.contains("\r\nX-Smuggled"))
    }

    @Test(arguments: Stack.allCases, [("404 Not Found", "gone"), ("401 Unauthorized", "who?"), ("204 No Content", "")])
    func anyStatusIsAnAnswer(stack: Stack, answer: (status: String, body: String)) async throws {
        let text = "HTTP/1.1 \(answer.status)\r\nContent-Length: \(answer.body.count)\r\n\r\n\(answer.body)"
        let response = try await stack.get(ScriptedServer(answer: text.utf8))
        #expect(answer.status.hasPrefix("\(response.head.status) ") && response.body == Array(answer.body.utf8))
    }

    @Test(arguments: Stack.allCases)
    func aKeyDoesNotFollowARedirectToAnotherOrigin(stack: Stack) async throws {
        let target = ScriptedServer(answer: hello.utf8)
        let redirect = "HTTP/1.1 302 Found\r\nLocation: \(target.origin)/\r\nContent-Length: 5\r\n\r\nmoved"
        let first = ScriptedServer(answer: redirect.utf8)
        let response = try await stack.get(first) {
            $0.headers = ["Authorization": "secret", "X-Goog-Api-Key": "secret"]
        }
        #expect(response.body == Array("hello".utf8))
        #expect((first.requests + target.requests).map { $0.contains("secret") } == [true, false])
    }

    @Test(
        arguments: Stack.allCases,
        ["Content-Length: 9\r\n\r\nhello", "Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n"])
    func aShortBodyIsAnError(stack: Stack, rest: String) async {
        #expect(await stack.failure(of: ScriptedServer(answer: "HTTP/1.1 200 OK\r\n\(rest)".utf8)) == .cutOff)
    }

    @Test(arguments: Stack.allCases)
    func aBodyPastTheLimitIsRefused(stack: Stack) async {
        let answer = "HTTP/1.1 200 OK\r\n\r\n" + String(repeating: "x", count: 100_000)
        #expect(await stack.failure(of: ScriptedServer(answer: answer.utf8, thenHangs: true)) == .tooLarge(limit: 1000))
    }

    @Test(arguments: Stack.allCases)
    func aStalledTransferTimesOut(stack: Stack) async {
        let server = ScriptedServer(answer: hello.dropLast().utf8, thenHangs: true)
        #expect(await stack.failure(of: server) { $0.idleTimeout = .seconds(1) } == .timedOut(.seconds(1)))
        #expect(await stack.failure(of: server) { $0.totalTimeout = .seconds(1) } == .timedOut(.seconds(1)))
    }

    /// Half of the requests are answered as they are cancelled, which is when `URLSession` can deadlock on Linux.
    @Test(.timeLimit(.minutes(2)), arguments: Stack.allCases)
    func cancellingAtAnyMomentEndsTheRequest(stack: Stack) async {
        let servers = [ScriptedServer(answer: [], thenHangs: true), ScriptedServer(answer: hello.utf8)]
        let client = stack.client
        var random = SeededRandom(seed: 4)
        for round in 0..<300 {
            let request = HTTPRequest(WebAddress(servers[round % 2].origin))
            let task = Task { try await client.fetch(request, limit: 1000) }
            try? await Task.sleep(for: .microseconds(random.number(0...2000)))
            task.cancel()
            do { #expect(try await task.value.body == Array("hello".utf8)) } catch {
                #expect(error is CancellationError)
            }
        }
    }
}
