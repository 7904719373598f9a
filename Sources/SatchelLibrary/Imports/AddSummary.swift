import SatchelBase
import SatchelModel

/// The counts of an `AddReport`, in the words that the page, the API and the command line all use.
package struct AddSummary: Sendable {
    private var newCounts: [Item.Kind: Int] = [:]
    private var knownCount = 0
    private var marks = MarkTally()

    package init() {}

    init(_ report: AddReport) {
        for entry in report.entries {
            if entry.isNew { newCounts[entry.item.kind, default: 0] += 1 } else { knownCount += 1 }
        }
        marks = report.marks
    }

    package mutating func add(_ other: AddSummary) {
        newCounts.merge(other.newCounts, uniquingKeysWith: +)
        knownCount += other.knownCount
        marks.add(other.marks)
    }

    /// Such as `121 shows` and `242 played marks`.
    package var arrivals: [Message] {
        Item.Kind.allCases.compactMap { kind in newCounts[kind].map(kind.counted) } + marks.amounts
    }

    /// What was there already, or has been overruled.
    package var remarks: [Message] {
        let known = Message(
            "{count} item was already in the library", plural: "{count} items were already in the library",
            count: knownCount)
        return (knownCount > 0 ? [known] : []) + marks.remarks
    }

    /// Such as `added 121 shows`.
    package var lines: [Message] { arrivals.map { Message("added {amount}", ["amount": $0]) } + remarks }
}

extension Item.Kind {
    /// Such as `3 episodes`.
    package func counted(_ count: Int) -> Message {
        switch self {
        case .show: Message("{count} show", plural: "{count} shows", count: count)
        case .episode: Message("{count} episode", plural: "{count} episodes", count: count)
        case .channel: Message("{count} channel", plural: "{count} channels", count: count)
        case .video: Message("{count} video", plural: "{count} videos", count: count)
        case .photo: Message("{count} photo", plural: "{count} photos", count: count)
        case .book: Message("{count} book", plural: "{count} books", count: count)
        case .audiobook: Message("{count} audiobook", plural: "{count} audiobooks", count: count)
        case .place: Message("{count} place", plural: "{count} places", count: count)
        }
    }
}
