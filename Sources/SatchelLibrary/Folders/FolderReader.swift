import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// Makes items of some of the files in a folder. `Features.folderReaders` lists them.
protocol FolderReader: Sendable {
    /// The kind of the items that it makes.
    var kind: Item.Kind { get }

    /// Takes its files out of the listing. It runs at every scan, so it leaves opening them to `FileGroup.read`.
    /// This call blocks.
    func groups(in listing: inout FolderListing) -> [FileGroup]

    /// Gives one of its items to a user with whom the folder is shared.
    func share(_ key: ItemKey, with user: User, at now: Date, in db: Connection) throws

    /// Is told, at the end of a scan, of the items that have lost a file in it.
    func settle(_ orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
}

extension FolderReader {
    func settle(_ orphans: Set<ItemKey>, at now: Date, in db: Connection) throws {}
}

/// The files under a folder that no reader has taken yet.
struct FolderListing {
    let root: String
    let library: LibraryFolder
    /// By the folder that they are directly in.
    var files: [String: [FolderWalk.Entry]]
    /// What is wrong with the folder as a whole, such as a catalog that cannot be read.
    var failures: [Failure] = []
    /// What is left out that is no file, each with the reason.
    var omissions: [Message] = []

    /// Takes those that are directly in a folder and meet a condition.
    @discardableResult
    mutating func take(from folder: String, where isTaken: (FolderWalk.Entry) -> Bool = { _ in true })
        -> [FolderWalk.Entry]
    {
        let all = files[folder] ?? []
        files[folder] = all.filter { !isTaken($0) }.nonEmpty
        return all.filter(isTaken)
    }
}

/// Files that are read together, and make at most one item.
struct FileGroup: Sendable {
    let entries: [FolderWalk.Entry]
    /// Nil if they are not what they seemed. It blocks.
    let read: @Sendable () throws -> (any ScannedFile)?

    private var digest: String?

    init(_ entry: FolderWalk.Entry, read: @escaping @Sendable () throws -> (any ScannedFile)?) {
        entries = [entry]
        self.read = read
    }

    /// - Parameter context: All else that bears on the item. They are read again when it changes.
    init(_ entries: [FolderWalk.Entry], context: [String?], read: @escaping @Sendable () throws -> (any ScannedFile)?) {
        self.entries = entries
        self.read = read
        var digest = Digest()
        for text in context + entries.flatMap({ [$0.path, $0.stamp] }) { digest.add(text) }
        self.digest = String(digest.value)
    }

    /// What is stored with a file, and differs when the group has to be read again.
    func stamp(of entry: FolderWalk.Entry) -> String { digest ?? entry.stamp }
}

/// What one file of a group is to its item.
struct FileRole {
    var variant = ItemFile.original
    var part = 0
    var format: BookFormat?
    /// Why it is left out, although the others can be read.
    var problem: (any Error)?
}

/// A group of files that has been read, and is ready to be stored for the owner.
protocol ScannedFile: Sendable {
    /// - Parameter index: Among the group's entries.
    func role(ofFile index: Int) -> FileRole

    /// Whether it may take over an item whose own files have gone, which is known only when the scan has seen every file.
    ///
    /// - Parameter previous: The items that were at its paths.
    func mustWaitForOthers(previous: [ItemKey], in db: Connection) throws -> Bool

    /// Finds or makes its item.
    ///
    /// - Parameter orphans: The items that have lost a file in this scan.
    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
}
