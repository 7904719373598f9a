/// The part of a request's body that has arrived and that its handler has not taken yet.
struct IncomingBody {
    /// The connection is not read while this much waits, which bounds the memory that a request takes.
    private static let pieceSize = 256 << 10

    private let limit: Int
    private let form: MultipartReader?
    private var receivedCount = 0
    private var waiting: [UInt8] = []
    private var ending: Result<Void, any Error>?

    /// - Parameter form: Nil for the body as it is.
    init(limit: Int, form: MultipartReader?) {
        self.limit = limit
        self.form = form
    }

    var fileName: String? { form?.fileName }
    var hasEnded: Bool { ending != nil }
    var isFull: Bool { waiting.count >= Self.pieceSize }

    mutating func append(_ chunk: UnsafeRawBufferPointer) {
        guard !hasEnded else { return }
        receivedCount += chunk.count
        do {
            guard receivedCount <= limit else { throw Request.BodyTooLarge(limit: limit) }
            if let form {
                waiting += try form.read(chunk)
            } else {
                waiting += chunk
            }
        } catch {
            ending = .failure(error)
        }
    }

    mutating func finish() {
        guard !hasEnded else { return }
        ending = Result { try form?.finish() }
    }

    /// Nil if more has to arrive first. The piece is empty at the end of the body.
    mutating func takePiece() -> Result<[UInt8], any Error>? {
        if case .failure(let error)? = ending { return .failure(error) }
        guard isFull || hasEnded else { return nil }
        return .success(exchange(&waiting, with: []))
    }
}
