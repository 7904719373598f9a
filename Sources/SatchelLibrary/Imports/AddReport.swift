import SatchelBase
import SatchelModel

/// What came of adding some things.
package struct AddReport: Sendable {
    package struct Entry: Sendable {
        package let item: LibraryItem
        package let isNew: Bool
    }

    package var entries: [Entry] = []
    package var failures: [Failure] = []
    /// The files of a folder that are copies or are not books, each with the reason.
    package var skipped: [Message] = []

    /// An item that several sources led to is listed once.
    init(merging reports: [AddReport]) {
        let all = reports.flatMap(\.entries)
        let byID = Dictionary(grouping: all, by: \.item.id)
        entries = all.map(\.item.id).withoutRepeats().compactMap { id in
            byID[id]?.last.map { Entry(item: $0.item, isNew: byID[id]?.contains(where: \.isNew) == true) }
        }
        failures = reports.flatMap(\.failures)
        skipped = reports.flatMap(\.skipped)
    }

    init(entries: [Entry]) {
        self.entries = entries
    }

    init(_ entry: Entry? = nil, failure: Failure? = nil) {
        entries = entry.map { [$0] } ?? []
        failures = failure.map { [$0] } ?? []
    }
}
