import SQLite
import SatchelBase
import SatchelFiles
import SatchelFormats
import SatchelModel

/// Going between one user's books and the audiobooks that they are paired with.
package struct Pairs: Sendable {
    /// All that a device needs to estimate a jump by itself.
    package struct Map: Encodable, Sendable {
        let book: String
        let audiobook: String
        /// In UTF-16 units.
        let sectionLengths: [Int]
        let points: [Alignment.Point]
    }

    /// One place, in both.
    package struct Jump: Encodable, Sendable {
        package let book: String
        package let audiobook: String
        package let section: Int
        package let offset: Int
        package let seconds: Double
        /// Whether no words were heard near it, so that it may be minutes out.
        package let estimate: Bool
        /// Why the engine did not help, if there is one and it failed.
        package let error: ErrorRecord?
    }

    private struct Pair: Sendable {
        let book: LibraryItem
        let audiobook: LibraryItem
        let bookKey: ItemKey
        let audiobookKey: ItemKey
        let text: EPUB.Text

        var lengths: [Int] { text.sections.map(\.utf16.count) }
        var version: String { "\(book.fileBytes ?? 0) \(audiobook.fileBytes ?? 0)" }
        var matches: SQL { "item_id = \(bookKey) AND audiobook_id = \(audiobookKey)" }
    }

    let library: Library
    let user: User

    /// - Parameter id: Of either.
    package func map(of id: String) async throws -> Map {
        let pair = try await pair(of: id)
        return Map(
            book: pair.book.id, audiobook: pair.audiobook.id, sectionLengths: pair.lengths,
            points: try await alignment(of: pair).points)
    }

    package func jump(from location: BookLocation, in id: String) async throws -> Jump {
        let pair = try await pair(of: id)
        guard pair.lengths.indices.contains(location.section) else {
            throw InvalidField(Message("{field} is out of range", ["field": "section"]))
        }
        let offset =
            pair.lengths.prefix(location.section).reduce(0, +)
            + min(location.offset ?? 0, pair.lengths[location.section])
        return try await jump(to: .offset(offset), in: pair)
    }

    package func jump(fromSeconds seconds: Double, in id: String) async throws -> Jump {
        try await jump(to: .seconds(seconds), in: pair(of: id))
    }

    private func jump(to target: Aligner.Target, in pair: Pair) async throws -> Jump {
        var aligner = Aligner(
            alignment: try await alignment(of: pair), words: try await blocking { BookWords(pair.text.sections) })
        let known = aligner.alignment.heard
        var failure: ErrorRecord?
        do {
            if let listen = try await listener(to: pair) { try await aligner.closeIn(on: target, listen: listen) }
        } catch let error where !(error is CancellationError) {
            failure = ErrorRecord(error)
        }
        if aligner.alignment.heard != known { try await store(aligner.alignment.heard, of: pair) }

        let seconds = aligner.time(of: target)
        var offset = if case .offset(let offset) = target { offset } else { aligner.alignment.offset(at: seconds) }
        var section = 0
        for length in pair.lengths.dropLast() {
            guard offset >= length else { break }
            offset -= length
            section += 1
        }
        return Jump(
            book: pair.book.id, audiobook: pair.audiobook.id, section: section, offset: offset,
            seconds: (seconds * 10).rounded() / 10,
            estimate: !aligner.alignment.isCertain(at: seconds), error: failure)
    }

    /// A transcript that is there already costs nothing. Nil if there is neither that nor an engine.
    private func listener(to pair: Pair) async throws -> Aligner.Listen? {
        if pair.audiobook.transcriptOrigin != nil {
            let cues = try await library.database.read { try TranscriptStore(db: $0).cues(of: pair.audiobookKey) }
            let segments = zip(cues, cues.dropFirst().map(\.startSeconds) + [nil]).compactMap { cue, next in
                // A cue has no end, and what follows it may come after music.
                cue.startSeconds.map {
                    SpeechSegment(
                        start: $0, end: min(next ?? .infinity, $0 + Double(cue.text.count) / 10), text: cue.text)
                }
            }
            return { start in segments.filter { $0.end > start && $0.start < start + Aligner.clipLength } }
        }
        guard let engine = try? await library.speech.engine(),
            let recording = try await Recording(of: pair.audiobookKey, for: user, in: library)
        else { return nil }
        return { wanted in
            // A clip comes from one file, so one that would run past its end starts earlier.
            let part = recording.part(at: wanted + Aligner.clipLength / 2)
            let start = max(min(wanted, part.end - Aligner.clipLength), part.start)
            let clip = try await recording.clip(from: start, length: Aligner.clipLength)
            return try await engine.speech(in: clip, startingAt: start, language: recording.language)
        }
    }

    private func pair(of id: String) async throws -> Pair {
        let (book, audiobook) = try await library.items(of: user).read { reader in
            let one = try reader.item(reader.key(of: id))
            guard let other = try one.pairedWith.map({ try reader.item(reader.key(of: $0)) }) else {
                throw LibraryError.notFound(
                    Message("\"{title}\" is not paired with a book or an audiobook", ["title": one.title]))
            }
            let keyed = try [one, other].map { (item: $0, key: try reader.key(of: $0.id)) }
            return one.kind == .book ? (keyed[0], keyed[1]) : (keyed[1], keyed[0])
        }
        guard audiobook.item.durationSeconds != nil else {
            throw LibraryError.invalid(Message("the audiobook's length is not known yet"))
        }
        let text = try await library.books(of: user).withEPUB(book.item.id) { try $0.wholeText() }
        return Pair(
            book: book.item, audiobook: audiobook.item, bookKey: book.key, audiobookKey: audiobook.key, text: text)
    }

    private func alignment(of pair: Pair) async throws -> Alignment {
        let lengths = pair.lengths
        var alignment = Alignment(
            textLength: lengths.reduce(0, +), seconds: Double(pair.audiobook.durationSeconds ?? 0))
        let headings = pair.text.headings.map {
            (title: $0.title, offset: lengths.prefix($0.section).reduce(0, +) + $0.offset)
        }
        alignment.chapters = Self.matching(
            headings, try await library.playback(for: user).chapters(of: pair.audiobook.id))
        let heard = try await library.database.read { db in
            try db.all(
                "SELECT text_offset, seconds FROM alignment_point WHERE \(pair.matches) AND version = \(pair.version)"
            ) {
                Alignment.Point(offset: try $0.next(), seconds: try $0.next())
            }
        }
        alignment.add(heard: heard)
        return alignment
    }

    /// Where both have a chapter of one title, and neither has another of it.
    private static func matching(_ headings: [(title: String, offset: Int)], _ chapters: [Chapter]) -> [Alignment.Point]
    {
        let words = { (title: String) in SearchWords.query(title).map { Int($0).map(String.init) ?? $0.lowercased() } }
        let offsets = Dictionary(grouping: headings) { words($0.title) }
        return Dictionary(grouping: chapters) { words($0.title) }.compactMap { title, namesakes in
            guard namesakes.count == 1, let found = offsets[title], found.count == 1 else { return nil }
            return Alignment.Point(offset: found[0].offset, seconds: namesakes[0].startSeconds)
        }
    }

    private func store(_ points: [Alignment.Point], of pair: Pair) async throws {
        try await library.database.write(.relaxed) { db in
            try db.run("DELETE FROM alignment_point WHERE \(pair.matches)")
            for point in points {
                try db.run(
                    "INSERT INTO alignment_point VALUES (\(pair.bookKey), \(pair.audiobookKey), \(pair.version), \(point.offset), \(point.seconds))"
                )
            }
        }
    }
}
