import SatchelBase
import SatchelFiles

/// Reads the text of a book's file in bounded memory.
struct BookText: Sendable {
    /// A large chapter is whole in memory twice while it is read, so the process holds only one at a time.
    private static let largeChapters = Limiter(atOnce: 1)

    let path: String

    /// Gives `body` a few megabytes of sections, starting with `first`.
    func withSections<Value: Sendable>(from first: Int, _ body: @Sendable (SectionTexts) async throws -> Value)
        async throws -> Value
    {
        try await inTurn {
            let texts = try await CrashGuard.parsing { try await blocking { try open().texts(from: first) } }
            return try await body(texts)
        }
    }

    /// Gives `body` the text of one section, off the cooperative pool.
    func withSection<Value: Sendable>(_ index: Int, _ body: @escaping @Sendable ([UInt8]) -> Value) async throws
        -> Value
    {
        try await inTurn { try await blocking { body(try open().text(ofSection: index)) } }
    }

    private func inTurn<Value: Sendable>(_ body: @Sendable () async throws -> Value) async throws -> Value {
        let isLarge = try await CrashGuard.parsing { try await blocking { try open().hasLargeSections } }
        return try await isLarge ? Self.largeChapters.run(body) : body()
    }

    private func open() throws -> any BookFile {
        guard let book = try openBook(at: path) else { throw BookError.damaged(Message("it is no longer a book")) }
        return book
    }
}
