import Foundation
import SQLite
import SatchelModel

/// Makes items of the files of some formats in a folder. `Features.folderReaders` lists them.
protocol FolderReader: Sendable {
    /// The kind of the items that it makes.
    var kind: Item.Kind { get }

    /// Nil if the file is in none of its formats. This call blocks.
    func read(_ entry: FolderWalk.Entry) throws -> (any ScannedFile)?

    /// Gives one of its items to a user with whom the folder is shared.
    func share(_ key: ItemKey, with user: User, at now: Date, in db: Connection) throws
}

/// A file in a folder that has been read, and is ready to be stored for the owner.
protocol ScannedFile: Sendable {
    /// Whether it may take over an item whose own file has gone, which is known only when the scan has seen every file.
    ///
    /// - Parameter previous: The item that was at its path.
    func mustWaitForOthers(previous: ItemKey?, in db: Connection) throws -> Bool

    /// Finds or makes its item.
    ///
    /// - Parameter orphans: The items that have lost a file in this scan.
    func store(previous: ItemKey?, orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
}
