import SatchelBase
import SatchelCurl
import SatchelKit
import TestSupport
import Testing

struct CurlTransportTests {
    static let hello =
        "HTTP/1.1 103 Early Hints\r\nETag: early\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello"

    func client(_ environment: [String: String] = ["SATCHEL_ALLOW_HOSTS": "127.0.0.1"]) -> HTTPClient {
        HTTPClient(
            transport: CurlTransport(environment: environment),
            userAgent: "Tests")
    }

    func cause(of request: HTTPRequest, with client: HTTPClient) async -> FetchError.Cause? {
        await #expect(throws: FetchError.self) { try await client.fetch(request, limit: 1000) }?.cause
    }

    @Test func anInterimAnswerIsSkipped() async throws {
        let server = ScriptedServer(answer: Self.hello.utf8)
        let response = try await client().fetch(HTTPRequest(WebAddress(server.origin)), limit: 1000)
        #expect(response.body == Array("hello".utf8) && response.head.headers["ETag"] == nil)
    }

    @Test(arguments: ["UTF-8", "windows-1251", "binary"])
    func aCharsetInContentEncodingIsNoCompression(coding: String) async throws {
        let answer = "HTTP/1.1 200 OK\r\nContent-Encoding: \(coding)\r\nContent-Length: 5\r\n\r\nhello"
        let server = ScriptedServer(answer: answer.utf8)
        let response = try await client().fetch(HTTPRequest(WebAddress(server.origin)), limit: 1000)
        #expect(response.body == Array("hello".utf8))
        #expect(response.head.contentLength == 5)
        #expect(response.head.charset == coding.lowercased())
    }

    @Test(arguments: ["127.0.0.1", "localhost", "2130706433"])
    func loopbackIsRefusedWithoutLeave(host: String) async {
        let server = ScriptedServer(answer: Self.hello.utf8)
        #expect(
            await cause(of: HTTPRequest(WebAddress("http://\(host):\(server.port)/")), with: client([:]))
                == .privateAddress("127.0.0.1"))
        #expect(server.requests.isEmpty)
    }

    @Test func aRedirectIsJudgedAfresh() async {
        let inner = ScriptedServer(answer: Self.hello.utf8)
        let outer = ScriptedServer(answer: "HTTP/1.1 302 Found\r\nLocation: \(inner.origin)/\r\n\r\n".utf8)
        let request = HTTPRequest(WebAddress("http://localhost:\(outer.port)/"))
        #expect(
            await cause(of: request, with: client(["SATCHEL_ALLOW_HOSTS": "localhost"])) == .privateAddress("127.0.0.1")
        )
        #expect((outer.requests.count, inner.requests.count) == (1, 0))
    }

    @Test func theProxyMayBePrivateButNotTheTarget() async throws {
        let proxy = ScriptedServer(answer: Self.hello.utf8)
        let client = client(["http_proxy": proxy.origin])
        #expect(
            try await client.fetch(HTTPRequest(WebAddress("http://feeds.example/")), limit: 1000).head.status == 200)
        #expect(await cause(of: HTTPRequest(WebAddress(proxy.origin)), with: client) == .privateAddress("127.0.0.1"))
        #expect(proxy.requests.count == 1)
    }
}
