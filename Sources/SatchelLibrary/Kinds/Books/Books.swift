import Foundation
import SQLite
import SatchelBase
import SatchelFiles
import SatchelKit
import SatchelModel

/// Reading one user's books.
package struct Books: Sendable {
    package typealias Outline = EPUB.Outline
    package typealias Addresses = EPUB.Addresses

    let library: Library
    let user: User

    /// Whether the reader can open a book in this format on this server.
    package static func canOpen(_ format: BookFormat) -> Bool {
        format.opening == .directly || format.opening == .converted && BookConverter.isInstalled
    }

    /// Gives a book a file of the user's own, as when its link is dead.
    package func attach(_ upload: Upload, to id: String) async throws -> LibraryItem? {
        try await BookImporter(library: library, user: user).add(upload, for: id).entries.first?.item
    }

    package func outline(of id: String) async throws -> Outline {
        try await withEPUB(id) { $0.outline() }
    }

    /// A chapter as inert HTML.
    package func chapter(_ index: Int, of id: String, imageURL: @escaping @Sendable (String) -> String) async throws
        -> String
    {
        try await withEPUB(id) { try $0.chapter(index, imageURL: imageURL) }
    }

    package func image(at path: String, of id: String) async throws -> Artwork.Image {
        try await withEPUB(id) {
            try $0.image(at: path).map { Artwork.Image(data: Data($0.bytes), mediaType: $0.mediaType) }
        }
    }

    package func publication(of id: String, at addresses: Addresses) async throws -> EPUB.Publication {
        try await withEPUB(id) { $0.publication(at: addresses) }
    }

    /// A section as inert XHTML, with its publisher's styles.
    package func document(_ section: Int, of id: String, at addresses: Addresses) async throws -> String {
        try await withEPUB(id) { try $0.document(section, at: addresses)?.xhtml }
    }

    package func resource(at path: String, of id: String, _ addresses: Addresses) async throws
        -> (bytes: [UInt8], mediaType: String)
    {
        try await withEPUB(id) { try $0.resource(at: path, addresses) }
    }

    package func clips(_ section: Int, of id: String, at addresses: Addresses) async throws -> [EPUB.Clip] {
        try await withEPUB(id) { try $0.clips(of: section, at: addresses) }
    }

    /// The title in an EPUB's contents that each note comes under, by the note's id.
    ///
    /// It is empty for a book that cannot be opened, whose notes are worth showing all the same.
    func headings(of notes: [Note], in item: LibraryItem) async -> [String: String] {
        let shownAsEPUB = item.bookFormat == .pdf ? .epub : item.bookFormat
        let placed = notes.filter {
            $0.content.section != nil && $0.content.format ?? item.bookFormat == shownAsEPUB && !shownAsEPUB.hasPages
        }
        guard !placed.isEmpty else { return [:] }
        let places = placed.map { (section: $0.content.section ?? 0, offset: $0.content.offset ?? 0) }
        let titles = try? await withEPUB(item.id) { try $0.headings(of: places) }
        return Dictionary(uniqueKeysWithValues: zip(placed.map(\.id), titles ?? [])).compactMapValues { $0 }
    }

    package func picture(ofPage index: Int, of id: String, width: Int) async throws -> Artwork.Image {
        let absence = Message("drawing a page needs a PDF, and poppler-utils on the server")
        return try await withBook(at: contents(of: id).path(of: .pdf), failing: absence) {
            try ($0 as? PDF)?.picture(ofPage: index, width: width).map {
                Artwork.Image(data: Data($0), mediaType: "image/jpeg")
            }
        }
    }

    package func fontEncodings(of id: String) async throws -> Set<String> {
        guard let path = try await contents(of: id).path(of: .pdf) else { return [] }
        return try await withBook(at: path, failing: Message("this is not a book")) {
            try ($0 as? PDF)?.fontEncodings()
        }
    }

    /// A comic is shown as an EPUB too, and so is a format that is converted.
    func withEPUB<Value: Sendable>(_ id: String, _ body: @escaping @Sendable (EPUB) throws -> Value?) async throws
        -> Value
    {
        let path = try await explainingBookErrors { try await contents(of: id).epubPath() }
        return try await withBook(at: path, failing: Message("this is not a part of an EPUB")) { book in
            try (book as? EPUB ?? (book as? Comic)?.asEPUB()).flatMap(body)
        }
    }

    private func contents(of id: String) async throws -> BookContents {
        try await library.items(of: user).read { reader in
            let key = try reader.key(of: id)
            let contents = try BookContents(of: key, for: user, in: library, reader.db)
            guard contents.main != nil else { throw LibraryError.notDownloaded(title: try reader.item(key).title) }
            return contents
        }
    }

    /// - Parameter absence: What is thrown if `body` finds nothing.
    private func withBook<Value: Sendable>(
        at path: String?, failing absence: Message, _ body: @escaping @Sendable (any BookFile) throws -> Value?
    ) async throws -> Value {
        let value = try await explainingBookErrors {
            try await blocking { try path.flatMap { try openBook(at: $0) }.flatMap(body) }
        }
        guard let value else { throw LibraryError.notFound(absence) }
        return value
    }

    private func explainingBookErrors<Value>(_ body: () async throws -> Value) async throws -> Value {
        do {
            return try await body()
        } catch let error as BookError {
            throw ErrorRecord(error.errorCode, Message("the book cannot be read: {reason}", ["reason": error.message]))
        }
    }
}
