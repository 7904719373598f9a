import Synchronization

/// One request and its answer. It joins libmicrohttpd's callbacks to an async handler.
///
/// A callback that has to wait suspends the connection, and the task that it waits for resumes it, both under one lock.
final class Exchange: Sendable {
    enum Filling {
        case filled(Int)
        case finished
        case broken
    }

    private struct State: @unchecked Sendable {
        var connection: Connection
        var isPastHead = false
        var isOver = false
        var task: Task<Void, Never>?
        var response: Response?

        /// Nil while the handler is not reading it.
        var body: IncomingBody?
        var bodyReader: CheckedContinuation<[UInt8], any Error>?
        var receivedCount = 0
        var receiveLimit = Exchange.discardLimit

        var isStreaming = false
        var unsent: ArraySlice<UInt8> = []
        var writer: CheckedContinuation<Void, any Error>?
        var ending: Filling?
    }

    /// Many clients look for the answer only after sending everything, so an unwanted body is read this far.
    private static let discardLimit = 128 << 20

    private let method: String
    private let path: String
    private let headers: [String: String]
    private let handler: HTTPServer.Handler
    private let state: Mutex<State>

    init(on connection: Connection, method: String, path: String, _ handler: @escaping HTTPServer.Handler) {
        self.method = method
        self.path = path
        self.handler = handler
        headers = connection.headers
        state = Mutex(State(connection: connection))
    }

    /// For C's context pointers. The server holds the reference until the request has ended.
    var address: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    static func at(_ address: UnsafeMutableRawPointer) -> Exchange {
        Unmanaged.fromOpaque(address).takeUnretainedValue()
    }

    var awaitsAnswer: Bool { state.withLock { $0.response == nil } }

    private var declaredLength: Int { headers["content-length"].flatMap { Int($0) } ?? 0 }
    private var hasBody: Bool { declaredLength > 0 || headers["transfer-encoding"] != nil }

    /// Called for the head, for each piece of the body, for its end, and again after a resume. False hangs up.
    func advance(with chunk: UnsafeRawBufferPointer) -> Bool {
        state.withLock { state in
            guard !state.isOver else { return false }
            if !state.isPastHead { return advanceAtHead(&state) }
            if !chunk.isEmpty { return receive(chunk, &state) }
            if let response = state.response { return state.connection.send(response, streamingFrom: self) }
            state.connection.suspend()
            if state.task == nil { startHandler(&state) }
            state.body?.finish()
            wakeBodyReader(&state)
            return true
        }
    }

    /// Lets go of everything. The connection is not touched again.
    func end() {
        let task = state.withLock { state in
            state.isOver = true
            state.connection.resume()
            state.bodyReader.take()?.resume(throwing: CancellationError())
            state.writer.take()?.resume(throwing: CancellationError())
            return state.task.take()
        }
        task?.cancel()
    }

    private func advanceAtHead(_ state: inout State) -> Bool {
        if hasBody, state.task == nil {
            state.connection.suspend()
            startHandler(&state)
        } else if let response = state.response, headers["expect"] != nil || declaredLength > Self.discardLimit {
            return state.connection.send(response, streamingFrom: self)
        } else {
            state.isPastHead = true
        }
        return true
    }

    private func startHandler(_ state: inout State) {
        let request = Request(
            method: method, path: path, query: state.connection.query, headers: headers, peer: state.connection.peer,
            isSecure: state.connection.isSecure,
            readBody: { try await self.readBody($0, limit: $1, into: $2) })
        state.task = Task {
            let response = await handler(request)
            update { $0.response = response }
        }
    }

    /// Changes the state from a task, and wakes the connection to look at it.
    private func update(_ change: (inout State) -> Void) {
        state.withLock { state in
            change(&state)
            state.connection.resume()
        }
    }

    // MARK: The request's body

    private func readBody(_ content: Request.Content, limit: Int, into consume: Request.Consumer) async throws
        -> String?
    {
        guard hasBody else { return nil }
        guard declaredLength <= limit else { throw Request.BodyTooLarge(limit: limit) }
        try state.withLock { state in
            guard !state.isOver, !state.isPastHead else { throw CancellationError() }
            let form = content == .formFile ? try state.connection.makeMultipartReader() : nil
            state.body = IncomingBody(limit: limit, form: form)
            // libmicrohttpd cannot answer in the middle of a body, so a handler that gives up is heard only at its end.
            state.receiveLimit = max(limit, Self.discardLimit)
        }
        defer { state.withLock { $0.body = nil } }
        while case let piece = try await nextPiece(), !piece.isEmpty {
            try await consume(piece)
        }
        return state.withLock { $0.body?.fileName }
    }

    /// Empty at the end of the body.
    private func nextPiece() async throws -> [UInt8] {
        try await withCheckedThrowingContinuation { reader in
            state.withLock { state in
                guard !state.isOver else { return reader.resume(throwing: CancellationError()) }
                state.bodyReader = reader
                wakeBodyReader(&state)
                if state.body?.hasEnded == false { state.connection.resume() }
            }
        }
    }

    private func receive(_ chunk: UnsafeRawBufferPointer, _ state: inout State) -> Bool {
        state.receivedCount += chunk.count
        state.body?.append(chunk)
        wakeBodyReader(&state)
        if state.body?.isFull == true { state.connection.suspend() }
        return state.receivedCount <= state.receiveLimit
    }

    private func wakeBodyReader(_ state: inout State) {
        guard state.bodyReader != nil, let piece = state.body?.takePiece() else { return }
        state.bodyReader.take()?.resume(with: piece)
    }

    // MARK: A streamed answer

    func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Filling {
        state.withLock { state in
            guard !state.isOver, case .stream(_, let produce)? = state.response?.body else { return .broken }
            if !exchange(&state.isStreaming, with: true) { state.task = Task { await stream(produce) } }
            let piece = state.unsent.prefix(buffer.count)
            buffer.copyBytes(from: piece)
            state.unsent.removeFirst(piece.count)
            if state.unsent.isEmpty { state.writer.take()?.resume() }
            guard piece.isEmpty else { return .filled(piece.count) }
            if state.ending == nil { state.connection.suspend() }
            return state.ending ?? .filled(0)
        }
    }

    private func stream(_ produce: @Sendable (Response.Write) async throws -> Void) async {
        let hasFinished: Void? = try? await produce { bytes in
            try await withCheckedThrowingContinuation { (writer: CheckedContinuation<Void, any Error>) in
                self.update { state in
                    guard !state.isOver else { return writer.resume(throwing: CancellationError()) }
                    (state.unsent, state.writer) = (bytes[...], writer)
                }
            }
        }
        update { $0.ending = hasFinished == nil ? .broken : .finished }
    }
}
