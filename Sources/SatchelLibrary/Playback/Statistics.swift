/// The listening of some days, added up. Its seconds are by the clock, unless they say that they were heard.
package struct Statistics: Encodable, Sendable {
    package struct Day: Encodable, Sendable {
        package let day: String
        package let seconds: Int
    }

    package struct Show: Encodable, Sendable {
        package let id: String
        package let title: String
        package let seconds: Int
    }

    package let spentSeconds: Int
    /// Of the originals.
    package let heardSeconds: Int
    /// By faster speeds and shorter silences.
    package let savedSeconds: Int
    /// Every day, the earliest first.
    package let days: [Day]
    /// The most heard first. An item with no show stands for itself.
    package let shows: [Show]
    /// The latest first.
    package let history: [HistoryEntry]

    init(days: [String], entries: [HistoryEntry]) {
        history = entries
        spentSeconds = Self.total(entries.map(\.spentSeconds))
        heardSeconds = Self.total(entries.map(\.heardSeconds))
        savedSeconds = Self.total(entries.map { max($0.heardSeconds - $0.spentSeconds, 0) })
        let byDay = Dictionary(grouping: entries, by: \.day)
        self.days = days.map { Day(day: $0, seconds: Self.total(byDay[$0, default: []].map(\.spentSeconds))) }
        let byShow = Dictionary(grouping: entries) { $0.parent ?? $0.item }
        shows = byShow.map { id, entries in
            Show(
                id: id, title: entries[0].parentTitle ?? entries[0].title,
                seconds: Self.total(entries.map(\.spentSeconds)))
        }.sorted { ($0.seconds, $1.title) > ($1.seconds, $0.title) }
    }

    private static func total(_ seconds: [Double]) -> Int { Int(seconds.reduce(0, +).rounded()) }
}
