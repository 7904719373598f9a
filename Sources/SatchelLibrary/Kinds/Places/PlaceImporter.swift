import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel
import Synchronization

/// Adds a file's places, as private ones. A place that the user can see already is not added again.
struct PlaceImporter: Sendable {
    /// Other writes get their turn between batches.
    private static let batchSize = 500

    let library: Library
    let user: User

    func add(_ list: PlaceList, progress: BatchProgress?) async throws -> AddReport {
        let places = list.places.withoutRepeats()
        let matcher = Mutex(PlaceMatcher(for: user))
        var report = AddReport()
        report.entries.reserveCapacity(places.count)
        for start in stride(from: 0, to: places.count, by: Self.batchSize) {
            try Task.checkCancellation()
            report.entries += try await library.database.writeInBulk { db in
                try matcher.withLock { matcher in
                    try places[start...].prefix(Self.batchSize).map { try add($0, &matcher, in: db) }
                }
            }
            progress?(report.entries.count, places.count)
        }
        report.omissions = zip(places, report.entries).compactMap { given, entry in
            guard let note = given.place?.note, note != entry.item.place?.note else { return nil }
            return Message("it is here already, and keeps its own note in place of \"{note}\"", ["note": note]).about(
                given.title)
        }
        return report
    }

    private func add(_ given: Item, _ matcher: inout PlaceMatcher, in db: Connection) throws -> AddReport.Entry {
        let identity = PlaceStore.identity(of: given)
        let known = try matcher.next(identity, in: db)
        let changes = ChangeWriter(db: db, user: user, now: library.now())
        let key = try known?.key ?? create(given, changes)
        if known == nil { matcher.noteCreated(key, with: identity) }
        // A known place may be on this list as well as on another.
        for tag in given.listedTags { try changes.suggest(.tag(tag), on: key) }
        if known?.isDeleted == true {
            // What its author took back from everyone must not return to them with a file.
            var hidden = PlaceDetails()
            hidden.private = true
            let edit = try PlaceEdit(to: Item(place: given.title, hidden)).limited(to: [.private])
            for action in [Action.correct(edit), .restore] { try changes.perform(action, on: key) }
        }
        return AddReport.Entry(
            item: try ItemReader(db: db, user: user, folder: library.folder).item(key), isNew: known?.isDeleted ?? true)
    }

    private func create(_ given: Item, _ changes: ChangeWriter) throws -> ItemKey {
        var (item, place) = (given, given.place ?? PlaceDetails())
        (place.private, place.imported) = (true, true)
        item.details = .place(place)
        let key = try PlaceStore(db: changes.db).create(item, by: user, at: changes.now)
        return key
    }
}
