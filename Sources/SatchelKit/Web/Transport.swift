/// Sends one request and streams the answer. It follows no redirects; `HTTPClient` does that.
package protocol Transport: Sendable {
    /// Calls `receiver` once with the head, and passes the body to the sink that it returns, if any.
    ///
    /// Throws `FetchError`, `CancellationError`, or whatever the receiver or sink threw.
    func send(_ request: HTTPRequest, receiver: @escaping ResponseReceiver) async throws -> HTTPResponseHead
}

/// Looks at a head and returns where the body goes, or nil if it is not wanted.
package typealias ResponseReceiver = @Sendable (HTTPResponseHead) throws -> BodySink?

/// Takes a body piece by piece. The bytes are valid only during the call, and the transfer waits for it.
package typealias BodySink = @Sendable (UnsafeRawBufferPointer) throws -> Void
