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
        "abs", "cue", "json", "log", "m3u", "m3u8", "nfo", "opf", "sfv", "srt", "txt", "vtt",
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
            // A book that has been converted to M4B may still have its original beside it.
            let converted = Set((listing.files[folder] ?? []).filter(Self.isM4B).map(\.path.withoutFileExtension))
            let found = listing.take(from: folder) { file in
                AudiobookName.fileExtensions.contains(file.path.fileExtension)
                    && (Self.isM4B(file) || !converted.contains(file.path.withoutFileExtension))
            }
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
            let isRoot = folder == listing.root
            let location = isRoot ? File.name(of: folder) : String(folder.dropFirst(listing.root.count + 1))
            if isRoot ? Self.areParts(files, in: folder, isAlone: recordings.count == 1) : !Self.areWholeBooks(files) {
                groups.append(group(files, at: location, beside: beside))
                continue
            }
            groups += files.map { file in
                let name = file.name.withoutFileExtension
                let own = beside.filter { $0.name.withoutFileExtension == name || SubtitleFiles.isFor(name, $0.name) }
                return group([file], at: isRoot ? name : location + "/" + name, beside: own)
            }
        }
        return groups
    }

    /// A disc belongs to the folder above it.
    private static func book(holding folder: String, under root: String) -> String {
        folder != root && AudiobookName.disc(File.name(of: folder)) != nil ? File.parent(of: folder) : folder
    }

    func settle(_ orphans: Set<ItemKey>, at now: Date, in db: Connection) throws {
        try BookMerge.mergeIntoCopies(
            orphans, where: "copy.hash = lost.hash AND lost.hash GLOB 'sound:*'", at: now, in: db)
    }

    private static func isM4B(_ file: FolderWalk.Entry) -> Bool { file.path.fileExtension == "m4b" }

    /// Several M4B files that have no numbers are not the parts of one book.
    private static func areWholeBooks(_ files: [FolderWalk.Entry]) -> Bool {
        files.count > 1 && Set(files.map { File.parent(of: $0.path) }).count == 1
            && files.allSatisfy { isM4B($0) && !$0.name.withoutFileExtension.contains(where: \.isNumber) }
    }

    /// Whether the files at the top of the folder that was added are one book, rather than a book each.
    ///
    /// - Parameter isAlone: Whether no folder below it has recordings.
    private static func areParts(_ files: [FolderWalk.Entry], in root: String, isAlone: Bool) -> Bool {
        if files.contains(where: { File.parent(of: $0.path) != root }) { return true }
        guard files.count > 1, !files.contains(where: isM4B) else { return false }
        let pattern = /(?i)(?:track|part|chapter)?[ _-]*[0-9]{1,3}(?![0-9])/
        if files.allSatisfy({ $0.name.prefixMatch(of: pattern) != nil }) { return true }
        let openings = Set(files.map { $0.name.withoutFileExtension.prefix { !$0.isNumber } })
        return isAlone && openings.count == 1 && openings != [""]
    }

    private func group(_ files: [FolderWalk.Entry], at location: String, beside: [FolderWalk.Entry]) -> FileGroup {
        let named = { (name: String) in beside.first { $0.name.lowercased() == name }?.path }
        let pictures = beside.filter { Self.pictureExtensions.contains($0.path.fileExtension) }
        let cover = pictures.first { ["cover", "folder"].contains($0.name.withoutFileExtension.lowercased()) }
        let source = AudiobookSource(
            location: location, cover: (cover ?? pictures.first)?.path, description: named("desc.txt"),
            narrators: named("reader.txt"), package: beside.first { $0.path.fileExtension == "opf" }?.path,
            audiobookshelf: named("metadata.json"),
            subtitles: beside.map(\.path).filter(SubtitleFiles.isOne).sorted().nonEmpty)
        let used =
            [source.cover, source.description, source.narrators, source.package, source.audiobookshelf]
            + (source.subtitles ?? [])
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

    /// Its recordings say more than its place does, so it waits until every book that has moved has been found.
    func mustWaitForOthers(previous: [ItemKey], in db: Connection) throws -> Bool {
        guard try freeBook(where: "hash = \(fingerprint)", in: db) == nil else { return false }
        return try db.book(of: .owner, where: "hash = \(fingerprint)") != nil
            || previous.isEmpty && freeBook(where: "listing = \(listing)", in: db) != nil
    }

    func store(previous: [ItemKey], orphans: Set<ItemKey>, at now: Date, in db: Connection) throws
        -> (key: ItemKey, isNew: Bool)
    {
        let store = BookStore(db: db, user: .owner, now: now)
        let known =
            try freeBook(where: "hash = \(fingerprint)", in: db)
            ?? previous.firstValue { try freeBook(where: "b.item_id = \($0)", in: db) }
            ?? freeBook(where: "listing = \(listing)", in: db)
        // What its tags said holds until they have been read again.
        if let known, !FFmpeg.isInstalled { try store.update(known, to: record) }
        let key = try known ?? store.create(record)
        try AudiobookProber.enqueue(key, from: source, fingerprint: fingerprint, at: now, in: db)
        try db.run("UPDATE book SET listing = \(listing) WHERE item_id = \(key)")
        return (key, known == nil)
    }

    /// By which a book is known when all its files have been replaced.
    private var listing: String { "folder:" + source.location }

    /// An audiobook that has no file left.
    private func freeBook(where condition: SQL, in db: Connection) throws -> ItemKey? {
        let isFree: SQL = "NOT EXISTS (SELECT 1 FROM file WHERE item_id = b.item_id)"
        return try db.book(of: .owner, where: "\(condition) AND +u.kind = \(Item.Kind.audiobook) AND \(isFree)")
    }
}
