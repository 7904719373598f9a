import SatchelBase
import SatchelFormats
import SatchelModel

/// One list or history that has been read into memory.
protocol ImportPart: Sendable {
    /// Its shows, channels or places, as far as it describes them.
    var items: [Item] { get }
    /// Such as `121 shows` and `242 played marks`. Empty if there is nothing to add.
    var contents: [Message] { get }

    func add(with importer: Importer, progress: BatchProgress?) async throws -> AddReport
}

/// What a file holds, read to its end and not yet added. It needs the file no more, so it can be shown first.
package struct ImportPlan: Sendable {
    /// The file is from an app with several users, and none of them has been chosen.
    package struct AccountNeeded: CodedError {
        let label: String
        package let accounts: [String]

        package var errorCode: ErrorCode { .invalidValue }

        package var message: Message {
            Message("choose whose history to bring; its users are {names}", ["names": accounts.joined(separator: ", ")])
                .about(label)
        }
    }

    struct Part: Sendable {
        /// The file, or the file in an archive.
        let label: String
        let content: any ImportPart
        /// The user of the other app whom it is about, if that app has users.
        var account: String?
    }

    /// What errors call the file.
    package let label: String
    package internal(set) var title: String?
    /// What is in the file but will not be added, each with the reason.
    package internal(set) var omissions: [Message] = []
    /// The entries that are faulty.
    package internal(set) var failures: [Failure] = []
    /// Whether it changes what a user has played, and so is worth a look before it is added.
    package internal(set) var hasHistory = false
    var parts: [Part] = []

    init(from label: String) {
        self.label = label
    }

    init(_ content: some ImportPart, from label: String) {
        self.label = label
        parts = [Part(label: label, content: content)]
    }

    /// The users to choose from. Empty if there is no choice to make.
    package var accounts: [String] {
        let names = parts.compactMap(\.account)
        return names.count > 1 ? names : []
    }

    /// Throws if there would be nothing to add.
    package func checkNotEmpty() throws {
        guard parts.allSatisfy(\.content.contents.isEmpty) else { return }
        throw failures.first?.error ?? ImportError.nothingToAdd.about(label)
    }

    /// What would be added. Each line names its list if there are several.
    package func contents(for account: String? = nil) throws -> [Message] {
        let parts = try parts(for: account)
        return parts.flatMap { part in
            part.content.contents.map { parts.count > 1 ? $0.about(File.name(of: part.label)) : $0 }
        }
    }

    func parts(for account: String?) throws -> [Part] {
        let names = parts.compactMap(\.account)
        guard !accounts.isEmpty || account != nil && !names.isEmpty else { return parts }
        let chosen = names.first { $0 == account } ?? names.first { $0.lowercased() == account?.lowercased() }
        guard let chosen else { throw AccountNeeded(label: label, accounts: names) }
        return parts.filter { $0.account == chosen }
    }

    mutating func append(_ other: ImportPlan) {
        parts += other.parts
        omissions += other.omissions
        failures += other.failures
        hasHistory = hasHistory || other.hasHistory
    }
}

extension ImportPlan {
    /// A list is whole in memory while it is parsed.
    static let parsing = Limiter(atOnce: 1)

    /// Nil unless an importer knows the file before it is read as text.
    ///
    /// - Parameter scratch: A folder for what has to be taken out of an archive.
    static func reading(_ file: FileToImport, scratch: String) async throws -> ImportPlan? {
        let readers = Features.importers.filter { $0.mayPlan(for: file) }
        guard !readers.isEmpty else { return nil }
        return try await parsing.run {
            try await blocking { try readers.firstValue { try $0.plan(for: file, scratch: scratch) } }
        }
    }

    /// Nil for a feed, a page, or anything else that is not a list.
    init?(_ document: DocumentToImport) {
        guard let plan = Features.importers.firstValue({ $0.plan(for: document) }) else { return nil }
        self = plan
    }
}
