import SatchelBase
import SatchelModel

/// What came of adding some things.
package struct AddReport: Sendable {
    package struct Entry: Sendable {
        package let item: LibraryItem
        package let isNew: Bool
    }

    package var entries: [Entry] = []
    package var marks = MarkTally()
    package var failures: [Failure] = []
    /// What was left out through no fault, such as the copies in a folder or a show that was left, each with the reason.
    package var skipped: [Message] = []
    /// Parts of what was added that could not come, such as a column.
    package var omissions: [Message] = []
    /// History that is kept until its feed or its book is there.
    package var waiting: [Message] = []

    /// An item that several sources led to is listed once.
    init(merging reports: [AddReport]) {
        entries.reserveCapacity(reports.map(\.entries.count).reduce(0, +))
        var indexByID: [String: Int] = [:]
        for entry in reports.lazy.flatMap(\.entries) {
            if let index = indexByID[entry.item.id] {
                entries[index] = Entry(item: entry.item, isNew: entry.isNew || entries[index].isNew)
            } else {
                indexByID[entry.item.id] = entries.count
                entries.append(entry)
            }
        }
        for report in reports { marks.add(report.marks) }
        failures = reports.flatMap(\.failures)
        skipped = reports.flatMap(\.skipped)
        omissions = reports.flatMap(\.omissions)
        waiting = reports.flatMap(\.waiting)
        isFromExport = reports.contains(where: \.isFromExport)
    }

    init(entries: [Entry]) {
        self.entries = entries
    }

    init(skipped: Message) {
        self.skipped = [skipped]
    }

    package init(_ entry: Entry? = nil, failure: Failure? = nil) {
        entries = entry.map { [$0] } ?? []
        failures = failure.map { [$0] } ?? []
    }

    package var summary: AddSummary { AddSummary(self) }

    /// Satchel's own export also brings what a report does not list, such as playlists and a removed show's history.
    var isFromExport = false

    /// Whether nothing has arrived, was there already, or has been kept for later.
    package var isFruitless: Bool { !isFromExport && entries.isEmpty && waiting.isEmpty && summary.lines.isEmpty }
}
