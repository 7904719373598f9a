import Foundation
import SQLite
import SatchelBase
import SatchelFormats
import SatchelModel

/// What each user of an Audiobookshelf server has heard. It asks for no column that holds a secret.
struct AudiobookshelfDatabase {
    private typealias Marks = [String: [AppHistory.Mark]]

    /// A podcast or a book.
    private struct Media {
        let id: String
        /// By which bookmarks name it.
        let libraryItemID: String?
        let title: String?
        /// A feed's address, or a book's path below its library's folder.
        let location: String?
        let durationSeconds: Double?
        let tags: [AppHistory.Mark]
    }

    private struct Bookmark: Decodable {
        let libraryItemId: String
        let title: String?
        let time: Double
        let createdAt: Double?
    }

    private static let userLimit = 1000

    private let db: Connection
    private let podcasts: [Media]
    private let books: [Media]
    /// By their own ids.
    private var episodes: [String: (podcast: String, entry: AppHistory.Entry)] = [:]

    init(_ db: Connection) throws {
        self.db = db
        podcasts = try db.all(
            "SELECT p.id, i.id, p.title, p.feedURL, NULL, p.tags FROM podcasts p LEFT JOIN libraryItems i ON i.mediaId = p.id",
            Self.media)
        books = try db.all(
            "SELECT b.id, i.id, b.title, i.relPath, b.duration, b.tags FROM books b LEFT JOIN libraryItems i ON i.mediaId = b.id",
            Self.media)
        try db.scan("SELECT id, podcastId, title, extraData, enclosureURL, publishedAt FROM podcastEpisodes") { row in
            guard let id: String = row.optional(), let podcast: String = row.optional() else { return true }
            let entry = AppHistory.Entry(
                title: row.optional(), guid: Self.json(row.optional(), as: JSONFields.self)?.text("guid"),
                location: row.optional(), published: row.optional(String.self).flatMap(Timestamp.parse))
            episodes[id] = (podcast, entry)
            return true
        }
    }

    func histories() throws -> [(account: String?, history: AppHistory)] {
        let users = try db.all(
            "SELECT id, username, bookmarks FROM users ORDER BY username LIMIT \(Self.userLimit + 1)"
        ) {
            (id: $0.optional(String.self), name: $0.optional(String.self), bookmarks: $0.optional(String.self))
        }
        guard users.count <= Self.userLimit else {
            throw LibraryError.invalid(
                Message("it has too many users (the limit is {limit})", ["limit": Self.userLimit]), code: .limitExceeded
            )
        }
        return try users.map { user in
            let bookmarks = Self.json(user.bookmarks, as: [Lenient<Bookmark>].self)?.compactMap(\.value) ?? []
            return (user.name?.asLine ?? user.id, try history(of: user.id, bookmarks: bookmarks))
        }
    }

    private func history(of user: String?, bookmarks all: [Bookmark]) throws -> AppHistory {
        var history = AppHistory(app: "Audiobookshelf")
        let (progress, booksBeingRead) = try progress(of: user)
        let bookmarks = Dictionary(grouping: all, by: { $0.libraryItemId as String? })
        var heard: [String: [AppHistory.Entry]] = [:]
        for (id, marks) in progress.sorted(by: { $0.key < $1.key }) {
            guard var episode = episodes[id] else { continue }
            episode.entry.marks = marks
            heard[episode.podcast, default: []].append(episode.entry)
        }

        for podcast in podcasts {
            guard let feedURL = podcast.location?.trimmed.nonEmpty else {
                history.omissions.append(Message("it has no feed").about(podcast.title ?? "Untitled"))
                continue
            }
            var show = AppHistory.Show(OPML.Subscription(title: podcast.title, feedURL: feedURL))
            let notes = bookmarks[podcast.libraryItemID]?.compactMap { Self.note(for: $0, isInPodcast: true) }
            show.marks = podcast.tags + (notes ?? [])
            show.episodes = heard[podcast.id] ?? []
            history.shows.append(show)
        }
        for book in books {
            var entry = AppHistory.Entry(title: book.title, location: book.location)
            entry.durationSeconds = book.durationSeconds
            let notes = bookmarks[book.libraryItemID]?.compactMap { Self.note(for: $0, isInPodcast: false) }
            entry.marks = (progress[book.id] ?? []) + (notes ?? []) + book.tags
            if !entry.marks.isEmpty { history.books.append(entry) }
            if booksBeingRead.contains(book.id) {
                history.omissions.append(Message("the place in its ebook cannot be brought").about(entry.title))
            }
        }
        return history
    }

    /// By the id of the book or episode.
    private func progress(of user: String?) throws -> (Marks, booksBeingRead: Set<String>) {
        var marks: Marks = [:]
        var booksBeingRead: Set<String> = []
        try db.scan("SELECT * FROM mediaProgresses WHERE userId = \(user)") { row in
            guard let id: String = row.named("mediaItemId") else { return true }
            let lastPlayed = row.named("updatedAt", as: String.self).flatMap(Timestamp.parse)
            if row.named("isFinished") == true {
                let finished = row.named("finishedAt", as: String.self).flatMap(Timestamp.parse)
                marks[id] = [AppHistory.Mark(.played(true), at: finished ?? lastPlayed)]
            } else if let position = AppHistory.Mark.position(row.named("currentTime"), at: lastPlayed) {
                let isHidden = row.named("hideFromContinueListening") == true
                marks[id] = [position] + (isHidden ? [AppHistory.Mark(.putAway(true), at: lastPlayed)] : [])
            } else if row.named("ebookProgress") ?? 0.0 > 0 {
                booksBeingRead.insert(id)
            }
            return true
        }
        return (marks, booksBeingRead)
    }

    /// In a podcast it does not say which episode it is in, so it becomes a note on the show that names its time.
    private static func note(for bookmark: Bookmark, isInPodcast: Bool) -> AppHistory.Mark? {
        var content = NoteContent(text: bookmark.title?.trimmed.nonEmpty)
        content.seconds = bookmark.time
        guard (try? content.validated()) != nil else { return nil }
        if isInPodcast {
            let clock = Duration.seconds(Int(bookmark.time)).formatted(.time(pattern: .hourMinuteSecond))
            content = NoteContent(text: [clock, content.text].compactMap { $0 }.joined(separator: " "))
        }
        let id = UUID(derivedFrom: "Audiobookshelf bookmark \(bookmark.libraryItemId) \(bookmark.time)")
        return AppHistory.Mark(
            .note(id: id.uuidString.lowercased(), content),
            at: bookmark.createdAt.flatMap(Date.init(plausibleMilliseconds:)))
    }

    private static func media(_ row: inout Row) -> Media {
        Media(
            id: row.optional() ?? "", libraryItemID: row.optional(), title: row.optional(String.self)?.asLine,
            location: row.optional(),
            durationSeconds: row.optional(Double.self).flatMap { $0 > 0 && $0.isFinite ? $0 : nil },
            tags: (json(row.optional(), as: [String].self) ?? []).compactMap { Tag($0) }.map {
                AppHistory.Mark(.tag($0))
            })
    }

    private static func json<Value: Decodable>(_ column: String?, as type: Value.Type) -> Value? {
        column.flatMap { try? PackedColumn.decode($0) }
    }
}
