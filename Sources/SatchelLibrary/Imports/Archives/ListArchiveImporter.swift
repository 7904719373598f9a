import SatchelBase
import SatchelFiles
import SatchelFormats

/// Takes the lists in a ZIP file: a KMZ, the whole of a Google Takeout, or Swarm's export.
struct ListArchiveImporter: FormatImporter {
    func mayPlan(for file: FileToImport) -> Bool { file.format == .zip }

    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan? {
        try file.readArchive { archive in
            let names = archive.entries.map(\.name)
            let isTakeout = names.contains { $0.hasPrefix("Takeout/") }
            // A book or a spoken tour may well carry a map.
            let isBook =
                names.contains("META-INF/container.xml") || names.contains(where: AudiobookImporter.isRecording)
            guard isTakeout || !isBook else { return nil }

            var search = ListSearch(plan: ImportPlan(from: file.label), scratch: scratch)
            try search.read(archive, within: nil)
            return isTakeout || search.hasFoundList ? search.finishedPlan : nil
        }
    }
}

private struct ListSearch {
    /// Of all the lists together, once they are expanded.
    private static let totalLimit = 256 << 20
    private static let listCountLimit = 2000

    var plan: ImportPlan
    let scratch: String
    var bytesRead = 0
    /// The names of the files that were passed over, by their folders near the top.
    var otherFiles: [String: [String]] = [:]

    var hasFoundList: Bool { !plan.parts.isEmpty || !plan.failures.isEmpty }

    var finishedPlan: ImportPlan {
        var plan = plan
        plan.omissions += otherFiles.sorted { $0.key < $1.key }.prefix(100).map { folder, names in
            let examples = names.prefix(5).joined(separator: ", ") + (names.count > 5 ? ", …" : "")
            return Message(
                "{count} file holds no channels or places ({names})",
                plural: "{count} files hold no channels or places ({names})",
                count: names.count, ["names": examples]
            ).about(folder.nonEmpty ?? plan.label)
        }
        return plan
    }

    /// - Parameter container: The name of the KMZ that this archive is, if it lies in another.
    mutating func read(_ archive: ArchiveReader, within container: String?) throws {
        for entry in archive.entries where !entry.name.hasSuffix("/") && !File.name(of: entry.name).hasPrefix(".") {
            let label = container ?? entry.name
            let isRead =
                entry.name.fileExtension == "kmz" && container == nil
                ? try readKMZ(entry, in: archive) : try readList(entry, in: archive, label: label)
            guard !isRead else { continue }
            let folder = label.split(separator: "/").dropLast().prefix(2).joined(separator: "/")
            otherFiles[folder, default: []].append(File.name(of: entry.name))
        }
    }

    private mutating func readKMZ(_ entry: ArchiveReader.Entry, in archive: ArchiveReader) throws -> Bool {
        try count(entry)
        let file = try IncomingFile(inFolder: scratch, extracting: entry, from: archive)
        defer { file.discard() }
        guard file.format == .zip else { return false }
        try read(ArchiveReader(path: file.path), within: entry.name)
        return true
    }

    private mutating func readList(_ entry: ArchiveReader.Entry, in archive: ArchiveReader, label: String) throws
        -> Bool
    {
        guard ArchivedList.mayBeList(named: entry.name),
            ArchivedList.mayBeList(
                named: entry.name, opening: try archive.opening(of: entry, length: ArchivedList.openingLength))
        else { return false }
        try count(entry)
        do {
            guard let document = try ArchivedList.read(archive.contents(of: entry), named: File.name(of: entry.name)),
                let list = ImportPlan(DocumentToImport(content: document, address: nil, label: label))
            else { return false }
            plan.append(list)
            plan.title = plan.parts.count == 1 ? list.title : nil
        } catch let error as FeedError {
            plan.failures.append(Failure(error.about(label), outcome: Message("skipped")))
        }
        return true
    }

    private mutating func count(_ entry: ArchiveReader.Entry) throws {
        guard entry.size <= Self.totalLimit - bytesRead else {
            throw FeedError.expandsTooFar(limit: Self.totalLimit).about(plan.label)
        }
        guard plan.parts.count < Self.listCountLimit else {
            let reason = Message("it holds too many files; the limit is {limit}", ["limit": Self.listCountLimit])
            throw LibraryError.invalid(reason.about(plan.label), code: .limitExceeded)
        }
        bytesRead += entry.size
    }
}
