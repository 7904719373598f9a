import Foundation
import HTTPServer
import PublicKeys
import SatchelBase

@testable import SatchelLibrary

func readRange(_ bytes: [UInt8]) {
    guard case .part(let range) = ByteRange(text(bytes), length: 1000) else { return }
    precondition(!range.isEmpty && range.clamped(to: 0..<1000) == range)
}

/// The input is at once a path, a query and the headers that Satchel takes apart.
func readRequest(_ bytes: [UInt8]) {
    let headers = ["cookie": text(bytes), "accept-encoding": text(bytes)]
    let request = Request(
        method: "POST", path: text(bytes), query: Fields(urlEncoded: bytes), headers: headers, peer: ""
    ) { _, _, _ in nil }
    _ = request.cookie("satchel_session")
    _ = request.segments
    _ = request.acceptsGzip
    _ = Language.negotiate(text(bytes), among: [.english, .pseudo])
}

/// The input is a provider's keys, and an ID token's header, claims and signature. Only the signature is in Base64.
func verifyToken(_ bytes: [UInt8]) throws {
    let fields = parts(of: bytes, count: 4)
    let keys = try JSONDecoder().decode([JSONWebKey].self, from: Data(fields[0]))
    let token = [fields[1].base64URL, fields[2].base64URL, text(fields[3])].joined(separator: ".")
    let expected = IDToken.Expectation(
        issuer: "https://id.example", audience: "satchel", nonce: "once", now: Date(timeIntervalSince1970: 1000))
    let subject = try IDToken(verifying: token, with: keys, expected).subject
    precondition(subject == "ada", "a token was accepted that no seed has signed")
}

/// A form is read only within a connection, so this process serves uploads to itself on loopback.
private let uploadPort: UInt16 = {
    signal(SIGPIPE, SIG_IGN)
    guard let listener = try? Listener(host: "127.0.0.1", port: 0) else { fatalError("cannot listen on loopback") }
    let server = HTTPServer(on: listener) { request in
        let name = try? await request.readUploadedFile(limit: 1 << 20) { _ in }
        return Response(status: name == nil ? 400 : 200)
    }
    Task.detached { try await server.run() }
    return UInt16(listener.port)
}()

/// The input is the body of a `multipart/form-data` request whose boundary is `edge`. It must get an answer.
func uploadForm(_ bytes: [UInt8]) {
    let connection = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    defer { close(connection) }
    // A closed connection would otherwise hold its port for a minute.
    var reset = linger(l_onoff: 1, l_linger: 0)
    setsockopt(connection, SOL_SOCKET, SO_LINGER, &reset, socklen_t(MemoryLayout<linger>.size))
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = uploadPort.bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var destination = unsafeBitCast(address, to: sockaddr.self)
    let connected = uninterrupted { Int(connect(connection, &destination, socklen_t(MemoryLayout<sockaddr>.size))) }
    precondition(connected == 0 || errno == EISCONN, "the server has stopped")

    let head = [
        "POST / HTTP/1.1", "Host: localhost", "Content-Type: multipart/form-data; boundary=edge",
        "Content-Length: \(bytes.count)", "", "",
    ]
    let request = Array(head.joined(separator: "\r\n").utf8) + bytes
    _ = uninterrupted { send(connection, request, request.count, 0) }
    var answer = [UInt8](repeating: 0, count: 12)
    _ = uninterrupted { recv(connection, &answer, 12, 0) }
    precondition(["HTTP/1.1 200", "HTTP/1.1 400"].contains(text(answer)), "the form got no answer")
}

/// libFuzzer's timer interrupts system calls.
private func uninterrupted(_ call: () -> Int) -> Int {
    while true {
        let result = call()
        if result >= 0 || errno != EINTR { return result }
    }
}
