/// Sends one request and streams the answer. It follows no redirects; `HTTPClient` does that.
///
/// Use `URLSessionTransport` or `CurlTransport`, or conform to it for tests.
public protocol Transport: Sendable {
    /// Calls `receiver` once with the head, and passes the body to the sink that it returns, if any.
    ///
    /// Throws why it failed, `CancellationError` if its task is cancelled, or whatever the receiver or sink threw.
    func send(_ request: HTTPRequest, receiver: @escaping ResponseReceiver) async throws -> HTTPResponseHead
}

/// Looks at a head and returns where the body goes, or nil if it is not wanted.
public typealias ResponseReceiver = @Sendable (HTTPResponseHead) throws -> BodySink?

/// Takes a body piece by piece. The bytes are valid only during the call, and the transfer waits for it.
public typealias BodySink = @Sendable (UnsafeRawBufferPointer) throws -> Void
