import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelModel

/// Lists audiobooks by their folders. Their tags take far longer to read, and are left to `AudiobookProber`.
struct AudiobookFolderReader: ShelfReader {
    private static let pictureExtensions: Set = ["jpeg", "jpg", "png", "webp"]
    /// Of what rippers and other servers leave beside a book.
    private static let sidecarExtensions = pictureExtensions.union([
        "abs", "cue", "json", "log", "m3u", "m3u8", "nfo", "opf", "sfv", "txt",
    ])

    let kind = Item.Kind.audiobook

    func groups(in listing: inout FolderListing) -> [FileGroup] {
        var groups: [FileGroup] = []
        var recordings: [String: [FolderWalk.Entry]] = [:]
        var sidecars: [String: [FolderWalk.Entry]] = [:]
        let folders = listing.files.keys.sorted()
        for folder in folders {
            let locked = listing.take(from: folder) { AudiobookName.lockedExtensions.contains($0.path.fileExtension) }
            groups += locked.map { FileGroup($0) { throw BookError.locked } }
            let found = listing.take(from: folder) { AudiobookName.fileExtensions.contains($0.path.fileExtension) }
            if !found.isEmpty { recordings[Self.book(holding: folder, under: listing.root), default: []] += found }
        }
        for folder in folders {
            let book = Self.book(holding: folder, under: listing.root)
            guard recordings[book] != nil else { continue }
            sidecars[book, default: []] += listing.take(from: folder) {
                Self.sidecarExtensions.contains($0.path.fileExtension)
            }
        }

        for (folder, files) in recordings.sorted(by: { $0.key < $1.key }) {
            let beside = sidecars[folder] ?? []
            if folder != listing.root {
                groups.append(group(files, at: String(folder.dropFirst(listing.root.count + 1)), beside: beside))
            } else if recordings.count == 1, Self.areParts(files, in: folder) {
                groups.append(group(files, at: File.name(of: folder), beside: beside))
            } else {
                groups += files.map { file in
                    let name = file.name.withoutFileExtension
                    return group([file], at: name, beside: beside.filter { $0.name.withoutFileExtension == name })
                }
            }
        }
        return groups
    }

    /// A disc belongs to the folder above it.
    private static func book(holding folder: String, under root: String) -> String {
        folder != root && AudiobookName.disc(File.name(of: folder)) != nil ? File.parent(of: folder) : folder
    }

    /// Whether the folder that was added is itself one book, rather than one that holds a book in each file.
    private static func areParts(_ files: [FolderWalk.Entry], in root: String) -> Bool {
        if files.contains(where: { File.parent(of: $0.path) != root }) { return true }
        guard files.count > 1, !files.contains(where: { $0.path.fileExtension == "m4b" }) else { return false }
        let areNumbered = files.allSatisfy { $0.name.first?.isNumber == true }
        return areNumbered || Set(files.map { $0.name.prefix { !$0.isNumber } }).count == 1
    }

    private func group(_ files: [FolderWalk.Entry], at location: String, beside: [FolderWalk.Entry]) -> FileGroup {
        let named = { (name: String) in beside.first { $0.name.lowercased() == name }?.path }
        let pictures = beside.filter { Self.pictureExtensions.contains($0.path.fileExtension) }
        let cover = pictures.first { ["cover", "folder"].contains($0.name.withoutFileExtension.lowercased()) }
        let source = AudiobookSource(
            location: location, cover: (cover ?? pictures.first)?.path, description: named("desc.txt"),
            narrators: named("reader.txt"), package: beside.first { $0.path.fileExtension == "opf" }?.path)
        let used = [source.cover, source.description, source.narrators, source.package]
        let context = [location] + used + beside.filter { used.contains($0.path) }.map(\.stamp)
        let inOrder = files.sortedNaturally(by: \.path)
        return FileGroup(inOrder, context: context) { try ListedAudiobook(source, files: inOrder) }
    }
}

private struct ListedAudiobook: ScannedFile {
    private let source: AudiobookSource
    private let record: ItemRecord
    private let fingerprint: String

    init(_ source: AudiobookSource, files: [FolderWalk.Entry]) throws {
        guard files.contains(where: { $0.size > 0 }) else { throw BookError.damaged(Message("it is empty")) }
        self.source = source
        record = try source.record(parts: files.map { BookDetails.Part(durationSeconds: nil, bytes: $0.size) })
        do {
            fingerprint = try AudiobookSource.fingerprint(of: files.map { ($0.path, $0.size) })
        } catch let error as FileError {
            throw BookError.unreadable(Message(verbatim: String(cString: strerror(error.code))))
        }
    }

    func role(ofFile index: Int) -> FileRole { FileRole(part: index) }

    func mustWaitForOthers(previous: [ItemKey], in db: Connection) throws -> Bool {
        try previous.isEmpty && db.book(of: .owner, where: "hash = \(fingerprint)") != nil
    }

    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        let store = BookStore(db: db, user: .owner, now: now)
        let isFree: SQL =
            "u.kind = \(Item.Kind.audiobook) AND NOT EXISTS (SELECT 1 FROM file WHERE item_id = b.item_id)"
        let known =
            try previous.firstValue { try db.book(of: .owner, where: "b.item_id = \($0) AND \(isFree)") }
            ?? db.book(of: .owner, where: "hash = \(fingerprint) AND \(isFree)")
        // What its tags said holds until they have been read again.
        if let known, !FFmpeg.isInstalled { try store.update(known, to: record) }
        let key = try known ?? store.create(record)
        try AudiobookProber.enqueue(key, from: source, fingerprint: fingerprint, at: now, in: db)
        return (key, known == nil)
    }
}
