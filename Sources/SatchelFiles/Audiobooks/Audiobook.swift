import SatchelBase
import SatchelFormats
import SatchelModel

/// Recordings put in order as one book, by their tags and their names.
package struct Audiobook: Sendable {
    /// What is known of one file.
    package struct Track: Sendable {
        package let path: String
        /// What people called it, without its extension.
        let name: String
        let tags: [String: String]
        package let seconds: Double
        let chapters: [Chapter]
        let hasCover: Bool
    }

    /// In the order in which they play.
    package let tracks: [Track]

    package init(_ tracks: [Track]) {
        let byName = tracks.sortedNaturally(by: \.path)
        let discs =
            Self.numbers(of: byName) { $0.number("disc", "discnumber", "disk") }
            ?? Self.numbers(of: byName, \.discInName) ?? byName.map { _ in 0 }
        let tagged = Self.numbers(of: byName) { $0.number("track", "tracknumber") }
        // Tags that give two files the same place say less than their names do.
        let isDistinct = tagged.map { Set(zip(discs, $0).map { [$0, $1] }).count == byName.count } ?? false
        let places = (isDistinct ? tagged : nil) ?? Array(byName.indices)
        self.tracks = byName.indices.sorted { (discs[$0], places[$0]) < (discs[$1], places[$1]) }.map { byName[$0] }
    }

    package var seconds: Double { tracks.reduce(0) { $0 + $1.seconds } }

    /// From the tags of the first file.
    package var metadata: BookMetadata {
        guard let first = tracks.first else { return BookMetadata() }
        let people = { (names: String?) in names.map(AudiobookName.people) ?? [] }
        // In a book of several files, a file's title is a chapter's.
        let sharesTitle = tracks.allSatisfy { $0.tag("title") == first.tag("title") }
        return BookMetadata(
            title: first.tag("album")?.replacing(/(?i)[ ,-]*[(\[]?\b(?:cd|dis[ck]) ?[0-9]+[)\]]?$/, with: "").nonEmpty
                ?? (sharesTitle ? first.tag("title") : nil),
            authors: people(first.tag("artist", "album_artist", "albumartist")),
            subjects: (first.tag("genre") ?? "").split { "/;".contains($0) }.map(\.trimmed).filter {
                !$0.lowercased().replacing(" ", with: "").hasPrefix("audiobook")
            },
            language: first.tag("language").flatMap { $0 == "und" ? nil : $0 },
            summary: first.tags["description"]?.trimmed.nonEmpty ?? first.tags["comment"]?.trimmed.nonEmpty,
            hasCover: first.hasCover, series: first.series, year: BookMetadata.year(in: first.tag("date", "year")),
            narrators: people(first.tag("composer", "narrator", "narratedby")))
    }

    /// Across the whole book. A file that has none of its own is one chapter.
    package var chapters: [Chapter] {
        guard let first = tracks.first, tracks.count > 1 else { return tracks.first?.chapters ?? [] }
        // Splitting a book may leave the list for the whole of it in every piece.
        if first.chapters.count > 1, tracks.allSatisfy({ $0.chapters == first.chapters }),
            first.chapters.contains(where: { $0.startSeconds >= first.seconds })
        {
            return first.chapters
        }
        let hasOwnTitles = Set(tracks.compactMap { $0.tag("title") }).count == tracks.count
        var chapters: [Chapter] = []
        var start = 0.0
        for track in tracks {
            let whole = Chapter(startSeconds: 0, title: (hasOwnTitles ? track.tag("title") : nil) ?? track.label)
            chapters += (track.chapters.nonEmpty ?? [whole]).map {
                Chapter(startSeconds: start + $0.startSeconds, title: $0.title)
            }
            start += track.seconds
        }
        return chapters
    }

    /// Nil unless every track has one.
    private static func numbers(of tracks: [Track], _ number: (Track) -> Int?) -> [Int]? {
        let numbers = tracks.compactMap(number)
        return numbers.count == tracks.count ? numbers : nil
    }
}

extension Audiobook.Track {
    package init(_ file: SoundFile, named name: String) {
        self.init(
            path: file.path, name: name, tags: file.tags, seconds: file.seconds, chapters: file.chapters,
            hasCover: file.hasCover)
    }

    /// The first of these that it has.
    fileprivate func tag(_ names: String...) -> String? {
        names.firstValue { tags[$0]?.asLine }
    }

    /// A tag may be as `3/12`.
    fileprivate func number(_ names: String...) -> Int? {
        names.firstValue { tags[$0] }.flatMap { Int($0.trimmed.prefix(while: \.isNumber)) }
    }

    private var discFolder: String? {
        path.split(separator: "/").dropLast().last.map(String.init).flatMap { AudiobookName.disc($0) == nil ? nil : $0 }
    }

    fileprivate var discInName: Int? {
        discFolder.flatMap(AudiobookName.disc)
            ?? name.lowercased().firstMatch(of: /\b(?:cd|dis[ck]) ?([0-9]{1,3})/).flatMap { Int($0.1) }
    }

    /// With its disc, since each disc may have a `Track 1`.
    fileprivate var label: String { [discFolder, name].compactMap { $0 }.joined(separator: ": ") }

    fileprivate var series: Series? {
        if let name = tag("series", "show", "mvnm") {
            return Series(name, number: tag("series-part", "episode_id", "mvin", "part"))
        }
        let grouped = tag("grouping", "tit1")?.firstMatch(of: /^([^#;]+)#([^;]+)/)
        return grouped.flatMap { Series(String($0.1), number: String($0.2)) }
    }
}
