import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// Reads `export json` back: finds or makes each item, and then applies the changes to it with their own times.
struct ExportReader: Sendable {
    private let library: Library
    private let user: User
    private let export: ExportedLibrary
    /// The exported ids of the items that have changes.
    private let touched: Set<String?>

    init(_ bytes: [UInt8], named name: String, library: Library, user: User) throws {
        self.library = library
        self.user = user
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        do {
            export = try decoder.decode(ExportedLibrary.self, from: Data(bytes))
        } catch let error as DecodingError {
            throw LibraryError.invalid(
                Message("{name}: this export cannot be read: {reason}", ["name": name, "reason": error.summary]),
                code: .damagedFile)
        }
        guard export.version == 1 else {
            throw LibraryError.invalid(
                Message("{name}: this export is from a newer version of Satchel", ["name": name]), code: .newerFormat)
        }
        touched = Set(export.changes.map { try? $0.change.get().item })
    }

    /// - Parameter addLink: Adds a show, channel, video or photo by its address.
    func add(using addLink: ([LibraryItem]) async throws -> [AddReport]) async throws -> AddReport {
        for picture in export.pictures.values { _ = try await library.pictures(of: user).add(Array(picture)) }
        let all = (export.items + export.removed).map(\.item)
        // A channel's feed has only its latest videos, so those that the user did something with are saved.
        let isLinked = { @Sendable (item: LibraryItem) in
            item.parent == nil || item.kind == .video && touched.contains(item.id)
        }
        let linked = try await library.changes(of: user).write { writer in
            let finder = ExportedItemFinder(export: export, touched: touched, writer: writer)
            return try all.filter {
                try isLinked($0) && ![.book, .audiobook, .place, .episode].contains($0.kind)
                    && !finder.isRemovedSinceExport($0)
            }
        }
        let reports = try await addLink(linked)
        let roots = zip(linked, reports).compactMap { old, report in report.entries.first.map { (old, $0.item.id) } }
        let own = try await library.changes(of: user).write { try restore(all, roots: roots, with: $0) }
        var report = AddReport(merging: reports + [own])
        report.isFromExport = true
        return report
    }

    /// Reports the books and places, and what could not be restored.
    private func restore(_ all: [LibraryItem], roots: [(old: LibraryItem, id: String)], with writer: ChangeWriter)
        throws -> AddReport
    {
        let db = writer.db
        if let profile = export.profile { try ProfileStore(db: db).adopt(profile, for: user) }
        let reader = ItemReader(db: db, user: user, folder: library.folder)
        let history = (export.history ?? []).map(\.item)
        let children = Dictionary(grouping: all + history, by: \.parent)
        var finder = ExportedItemFinder(export: export, touched: touched, writer: writer)
        var keys: [String?: ItemKey] = [:]
        var made: [(key: ItemKey, isNew: Bool)] = []
        var failures: [Failure] = []
        for (old, id) in roots {
            let key = try reader.key(of: id)
            keys[old.id] = key
            guard let episodes = children[old.id] else { continue }
            if try FeedRecord.with(key: key, in: db)?.hasBeenRead == true {
                keys.merge(try finder.episodes(episodes, under: key)) { $1 }
            } else if episodes.contains(where: { touched.contains($0.id) }) {
                let advice = Message(
                    "what you did with its episodes is not restored yet; add this file again once the feed works")
                failures.append(Failure(title: old.title, LibraryError.invalid(advice)))
            }
        }
        for old in all where old.parent == nil && [.book, .audiobook, .place].contains(old.kind) {
            do {
                guard let found = try old.kind.isShelved ? finder.book(old) : finder.place(old) else { continue }
                keys[old.id] = found.key
                made.append(found)
            } catch let error as InvalidField {
                failures.append(Failure(title: old.title, error, outcome: Message("skipped")))
            }
        }
        for old in history where old.parent == nil {
            guard let key = try finder.removedItem(old) else { continue }
            keys[old.id] = key
            keys.merge(try finder.episodes(children[old.id] ?? [], under: key)) { $1 }
        }
        let refusals = try applyChanges(to: keys, with: writer)
        for day in export.listening ?? [] {
            guard let key = keys[day.item] else { continue }
            try day.restore(to: key, with: writer)
        }
        let waiting = WaitingHistory(db: db, now: writer.now)
        try waiting.restore(export.waiting ?? [], for: user)
        for (_, id) in roots { try waiting.applyToEpisodes(of: reader.key(of: id)) }
        for id in export.pictures.keys { try PictureUse(db: db, now: writer.now).noteAttached(id, by: user) }
        var report = AddReport(
            entries: try made.map { AddReport.Entry(item: try reader.item($0.key), isNew: $0.isNew) })
        report.failures = failures + refusals.failures
        report.skipped = refusals.skipped
        return report
    }

    /// A change that cannot be read or is rejected stops no other. Each reason is reported once.
    private func applyChanges(to keys: [String?: ItemKey], with writer: ChangeWriter) throws -> AddReport {
        var counts: [ErrorRecord: Int] = [:]
        var misfitCount = 0
        for received in export.changes {
            // A place is exported as it stands, so a check-in here would double it.
            if case .checkin? = try? received.change.get().action { continue }
            var change = received
            if let exported = try? received.change.get(), exported.action.takesItem {
                guard let key = keys[exported.item] else { continue }
                // 0.1.0 took any change for any item, and nothing that mattered is lost with one of those.
                guard try writer.db.kind(of: key).map(exported.action.applies) == true else {
                    misfitCount += 1
                    continue
                }
                let item = try writer.db.publicID(of: key)
                var action = exported.action
                if case .pair(let audiobook?) = action {
                    action = .pair(audiobook: try keys[audiobook].map(writer.db.publicID))
                }
                change = ReceivedChange(Change(id: exported.id, at: exported.at, item: item, action: action))
            }
            if let exported = try? received.change.get(), case .playlist(let id, var edit) = exported.action,
                let rule = edit.rule
            {
                edit.rule?.shows = try rule.shows.map { try keys[$0].map(writer.db.publicID) ?? $0 }
                change = ReceivedChange(Change(id: exported.id, at: exported.at, item: "", action: .playlist(id, edit)))
            }
            if let error = try change.receipt(from: writer).error { counts[error, default: 0] += 1 }
        }
        var report = AddReport()
        let changes = { (count: Int) in Message("{count} change", plural: "{count} changes", count: count) }
        report.failures = counts.sorted { $0.key.description < $1.key.description }.map { error, count in
            Failure(error.about(changes(count)), outcome: Message("skipped"))
        }
        if misfitCount > 0 { report.skipped = [Message("not for that kind of item").about(changes(misfitCount))] }
        return report
    }
}
