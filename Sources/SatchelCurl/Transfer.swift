import CCurl
import Foundation
import SatchelBase
import SatchelKit

/// One request on one libcurl easy handle. It lives on the loop's thread from start to finish.
final class Transfer {
    struct Job: Sendable {
        let request: HTTPRequest
        let configuration: CurlTransport.Configuration
        /// False to have the body as it is sent, whatever its `Content-Encoding` says.
        let decodesBody: Bool
        let receiver: ResponseReceiver
        let continuation: CheckedContinuation<HTTPResponseHead, any Error>
    }

    /// libcurl would refuse the body for its `Content-Encoding`. The receiver has not been called.
    struct UnknownCoding: Error {}

    private static let headerByteLimit = 256 << 10
    /// Reading a short unwanted body to its end keeps the connection open for the next request.
    private static let unwantedBodyLimit = 64 << 10

    let handle = curl_easy_init()

    private let job: Job
    private let multi: UnsafeMutableRawPointer?
    private let proxy: String?
    private var requestHeaders: UnsafeMutablePointer<curl_slist>?
    private let started = ContinuousClock.now
    private var lastActivity = ContinuousClock.now

    private var incomingHeaders: HTTPHeaders = [:]
    private var headerByteCount = 0
    private var head: HTTPResponseHead?
    private var sink: BodySink?
    private var unwantedByteCount = 0
    private var refusedAddress: IPAddress?
    private var callbackError: (any Error)?

    init(_ job: Job, in multi: UnsafeMutableRawPointer?) {
        self.job = job
        self.multi = multi
        proxy = job.configuration.proxies.proxy(for: job.request.address)
        setOptions()
        setCallbacks()
        curl_multi_add_handle(multi, handle)
    }

    func finish(_ result: Result<HTTPResponseHead, any Error>) {
        curl_multi_remove_handle(multi, handle)
        curl_easy_cleanup(handle)
        curl_slist_free_all(requestHeaders)
        job.continuation.resume(with: result)
    }

    /// libcurl's own low-speed limit averages over several seconds, and so fires late.
    func timeout(at now: ContinuousClock.Instant) -> Result<HTTPResponseHead, any Error>? {
        if now - lastActivity > job.request.idleTimeout { return failure(.timedOut(job.request.idleTimeout)) }
        if let limit = job.request.totalTimeout, now - started > limit { return failure(.timedOut(limit)) }
        return nil
    }

    func outcome(of code: CURLcode) -> Result<HTTPResponseHead, any Error> {
        if let callbackError { return .failure(callbackError) }
        if let head, code == CURLE_OK || sink == nil { return .success(head) }
        let detail = String(cString: curl_easy_strerror(code))
        switch code {
        case CURLE_COULDNT_CONNECT:
            if let refusedAddress { return failure(.privateAddress(refusedAddress.description)) }
            let reason = proxy == nil ? Message(verbatim: detail) : Message("could not connect to the proxy")
            return failure(.connection(reason))
        case CURLE_COULDNT_RESOLVE_HOST: return failure(.unknownHost)
        case CURLE_URL_MALFORMAT, CURLE_UNSUPPORTED_PROTOCOL: return failure(.notHTTP)
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: return failure(.certificate(detail))
        case CURLE_OK, CURLE_PARTIAL_FILE: return failure(.cutOff)
        case CURLE_RECV_ERROR where head != nil: return failure(.cutOff)
        default: return failure(.connection(Message(verbatim: detail)))
        }
    }

    private func failure(_ cause: FetchError.Cause) -> Result<HTTPResponseHead, any Error> {
        .failure(FetchError(job.request.address, cause))
    }

    private func setOptions() {
        satchel_curl_set_string(handle, CURLOPT_URL, job.request.address.text)
        satchel_curl_set_string(handle, CURLOPT_PROTOCOLS_STR, "http,https")
        satchel_curl_set_string(handle, CURLOPT_PROXY, proxy ?? "")
        satchel_curl_set_string(handle, CURLOPT_NOPROXY, "")
        let acceptsCompression = job.request.acceptsCompression && job.decodesBody
        satchel_curl_set_string(handle, CURLOPT_ACCEPT_ENCODING, acceptsCompression ? "" : "identity")
        satchel_curl_set_long(handle, CURLOPT_HTTP_CONTENT_DECODING, job.decodesBody ? 1 : 0)
        satchel_curl_set_long(handle, CURLOPT_NOSIGNAL, 1)
        satchel_curl_set_long(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1)
        satchel_curl_set_long(handle, CURLOPT_BUFFERSIZE, 256 << 10)
        if let file = job.configuration.certificateFile { satchel_curl_set_string(handle, CURLOPT_CAINFO, file) }
        if let body = job.request.body {
            // libcurl silently repeats a request whose reused connection dies before the answer.
            satchel_curl_set_long(handle, CURLOPT_FRESH_CONNECT, 1)
            satchel_curl_set_long(handle, CURLOPT_POSTFIELDSIZE, body.count)
            var bytes = Array(body) + [0]
            satchel_curl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, &bytes)
        }
        for (name, value) in job.request.headers.fields {
            // A line break in a value would start a header of its own.
            let line = "\(name): \(value)".utf8.filter { $0 >= 0x20 }
            requestHeaders = curl_slist_append(requestHeaders, String(decoding: line, as: UTF8.self))
        }
        satchel_curl_set_pointer(handle, CURLOPT_HTTPHEADER, requestHeaders)
    }

    private func setCallbacks() {
        satchel_curl_set_callbacks(
            handle, Unmanaged.passUnretained(self).toOpaque(),
            { bytes, _, count, context in
                Transfer.from(context)?.receive(bytes, count) { try $0.receiveHeaderLine($1) } ?? 0
            },
            { bytes, _, count, context in
                Transfer.from(context)?.receive(bytes, count) { try $0.receiveBody($1) } ?? 0
            },
            { context, _, address in address.flatMap { Transfer.from(context)?.openSocket(to: $0) } ?? -1 })
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
        context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Returns the count that lets libcurl go on, or 0 to end the transfer.
    private func receive(
        _ bytes: UnsafeRawPointer?, _ count: Int, using handler: (Transfer, UnsafeRawBufferPointer) throws -> Bool
    ) -> Int {
        defer { lastActivity = .now }
        do {
            return try handler(self, UnsafeRawBufferPointer(start: bytes, count: count)) ? count : 0
        } catch {
            callbackError = error
            return 0
        }
    }

    private func receiveHeaderLine(_ line: UnsafeRawBufferPointer) throws -> Bool {
        headerByteCount += line.count
        guard headerByteCount <= Self.headerByteLimit else {
            throw FetchError(job.request.address, .connection(Message("the server's headers are too long")))
        }
        guard head == nil else { return true }
        if line.allSatisfy(\.isASCIISpace) {
            let status = satchel_curl_get_long(handle, CURLINFO_RESPONSE_CODE)
            let complete = HTTPResponseHead(status: status, headers: exchange(&incomingHeaders, with: [:]))
            guard status >= 200 else { return true }
            let mayAskAgain = job.decodesBody && job.request.body == nil && !(300..<400).contains(status)
            if mayAskAgain, complete.unknownCoding != nil { throw UnknownCoding() }
            sink = try job.receiver(complete)
            head = complete
        } else if let colon = line.firstIndex(where: { $0 == ":" }) {
            let value = String(decoding: line[(colon + 1)...], as: UTF8.self)
            incomingHeaders.append(String(decoding: line[..<colon], as: UTF8.self), value.trimmed)
        }
        return true
    }

    private func receiveBody(_ bytes: UnsafeRawBufferPointer) throws -> Bool {
        if let sink { try sink(bytes) } else { unwantedByteCount += bytes.count }
        return unwantedByteCount <= Self.unwantedBodyLimit
    }

    /// Judges the resolved address, so that a public name for a private address is refused too.
    private func openSocket(to target: UnsafeMutablePointer<curl_sockaddr>) -> curl_socket_t? {
        guard let offset = MemoryLayout<curl_sockaddr>.offset(of: \.addr) else { return nil }
        if proxy == nil {
            guard let address = IPAddress(socketAddress: UnsafeRawPointer(target) + offset) else { return nil }
            guard job.configuration.addressPolicy.allows(address, of: job.request.address.host) else {
                refusedAddress = address
                return nil
            }
        }
        let descriptor = socket(target.pointee.family, target.pointee.socktype, target.pointee.protocol)
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        return descriptor
    }
}
