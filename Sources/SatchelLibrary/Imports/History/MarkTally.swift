import SatchelBase
import SatchelModel

/// How many marks of each sort an import has brought, and how many it has not.
package struct MarkTally: Sendable {
    package enum Sort: String, CaseIterable, Sendable {
        case played, positions, stars, bookmarks, queued, inbox, playlists, playlistEntries, tags, preferences

        /// Nil for what only goes with another mark.
        init?(_ action: Action) {
            switch action {
            case .played: self = .played
            case .position: self = .positions
            case .tag(let tag): self = tag == .favorite ? .stars : .tags
            case .note: self = .bookmarks
            case .queue: self = .queued
            case .undismiss: self = .inbox
            case .playlist: self = .playlists
            case .addToPlaylist: self = .playlistEntries
            case .preferences: self = .preferences
            default: return nil
            }
        }

        func counted(_ count: Int) -> Message {
            switch self {
            case .played: Message("{count} played mark", plural: "{count} played marks", count: count)
            case .positions: Message("{count} position", plural: "{count} positions", count: count)
            case .stars: Message("{count} star", plural: "{count} stars", count: count)
            case .bookmarks: Message("{count} bookmark", plural: "{count} bookmarks", count: count)
            case .queued: Message("{count} episode for Up next", plural: "{count} episodes for Up next", count: count)
            case .inbox:
                Message("{count} episode for the Inbox", plural: "{count} episodes for the Inbox", count: count)
            case .playlists: Message("{count} playlist", plural: "{count} playlists", count: count)
            case .playlistEntries: Message("{count} playlist entry", plural: "{count} playlist entries", count: count)
            case .tags: Message("{count} tag", plural: "{count} tags", count: count)
            case .preferences:
                Message(
                    "the speed and skips of {count} show", plural: "the speed and skips of {count} shows", count: count)
            }
        }
    }

    package private(set) var applied: [Sort: Int] = [:]
    private var knownCount = 0
    private var overruledCount = 0
    /// Of episodes and books whose history has no item to go to, yet or any more.
    var waitingCount = 0
    var departedCount = 0

    package init() {}

    mutating func count(_ action: Action, as status: Change.Status) {
        guard let sort = Sort(action) else { return }
        switch status {
        case .applied: count(sort, times: 1)
        case .duplicate: knownCount += 1
        // A mark is rejected when its playlist has been deleted here.
        case .stale, .rejected: overruledCount += 1
        }
    }

    mutating func count(_ sort: Sort, times: Int) {
        if times > 0 { applied[sort, default: 0] += times }
    }

    mutating func add(_ other: MarkTally) {
        applied.merge(other.applied, uniquingKeysWith: +)
        knownCount += other.knownCount
        overruledCount += other.overruledCount
        waitingCount += other.waitingCount
        departedCount += other.departedCount
    }

    /// Such as `242 played marks`.
    var amounts: [Message] { Sort.allCases.compactMap { sort in applied[sort].map(sort.counted) } }

    /// What became of those that changed nothing.
    var remarks: [Message] {
        let known = Message(
            "{count} mark was here already", plural: "{count} marks were here already", count: knownCount)
        let overruled = Message(
            "{count} mark was left out, because what is here is newer",
            plural: "{count} marks were left out, because what is here is newer", count: overruledCount)
        let waiting = Message(
            "the history of {count} episode or book is waiting",
            plural: "the history of {count} episodes or books is waiting",
            count: waitingCount)
        let departed = Message(
            "in all, {count} episode has left its feed", plural: "in all, {count} episodes have left their feeds",
            count: departedCount)
        return [known, overruled, waiting, departed].filter { $0.count != 0 }
    }
}
