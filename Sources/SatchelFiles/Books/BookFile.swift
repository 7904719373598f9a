import Foundation
import SatchelBase
import SatchelModel

/// A book on disk. Its calls block, and one value must stay on one thread.
package protocol BookFile {
    var format: BookFormat { get }

    /// Throws if the book cannot be read.
    func metadata() throws -> BookMetadata
    func cover() throws -> [UInt8]?
    /// Whether one section may hold more text than `SectionTexts.sizeGoal`.
    var hasLargeSections: Bool { get }
    /// The text of a chapter or a page, in UTF-8. It is empty if there is no such section.
    func text(ofSection index: Int) throws -> [UInt8]
    /// The text of the sections from `first` on, up to about `SectionTexts.sizeGoal`.
    func texts(from first: Int) throws -> SectionTexts
}

/// The text of some consecutive sections of a book, in UTF-8.
package struct SectionTexts: Sendable {
    package static let none = SectionTexts(sections: [], hasMore: false)
    static let sizeGoal = 4 << 20

    package let sections: [[UInt8]]
    /// Whether other sections follow. If so, there is at least one here.
    package let hasMore: Bool
}

/// Opens a book, judged by its content. Nil if the file is another kind of thing.
///
/// - Parameter name: What it is called, if its path does not say. It tells a comic from any other archive of pictures,
///   and the kinds of MOBI apart.
package func openBook(at path: String, named name: String? = nil) throws -> (any BookFile)? {
    guard let file = FileHandle(forReadingAtPath: path) else {
        throw BookError.unreadable(Message(verbatim: String(cString: strerror(errno))))
    }
    let opening = try file.read(upToCount: 1024) ?? Data()
    let claimed = BookFormat(fileName: name ?? path)
    switch FileFormat(recognizing: Array(opening)) {
    case .zip:
        let archive = try ZipArchive(path: path)
        return try EPUB(archive) ?? Comic(archive, isNamedAsOne: claimed == .cbz || claimed == .cbr)
    case .pdf:
        return try PDF(file, path: path)
    case .mobi:
        return try MOBI(file, claimed: claimed)
    // Readers accept a few stray bytes before a PDF's header.
    case nil where claimed == .pdf && opening.range(of: Data("%PDF-1".utf8)) != nil:
        return try PDF(file, path: path)
    case nil where claimed == .fb2:
        return try FictionBook(file)
    default:
        return nil
    }
}

/// Opens a file whose name may promise a book. Nil if neither its name nor its content is a book's.
package func openPromisedBook(at path: String, named name: String) throws -> (any BookFile)? {
    if let book = try openBook(at: path, named: name) { return book }
    guard let claimed = BookFormat(fileName: name), claimed.isRecognized else { return nil }
    let opening = try FileHandle(forReadingAtPath: path)?.read(upToCount: 1024) ?? Data()
    guard !opening.isEmpty else { throw BookError.damaged(Message("it is empty")) }
    guard let found = FileFormat(recognizing: Array(opening)), found != .zip else {
        throw BookError.damaged(Message("its content is not in the format {format}", ["format": claimed.title]))
    }
    throw BookError.otherFormat(found, claimed: claimed)
}

/// A book that has no text, or whose text is read only from the EPUB that it is converted to.
package protocol TextlessBookFile: BookFile {}

extension TextlessBookFile {
    package var hasLargeSections: Bool { false }
    package func text(ofSection index: Int) -> [UInt8] { [] }
    package func texts(from first: Int) -> SectionTexts { .none }
}

/// Why a book cannot be read.
package enum BookError: CodedError, Equatable {
    case unreadable(Message)
    case cutOff
    case damaged(Message)
    case otherFormat(FileFormat, claimed: BookFormat)
    case encrypted
    case locked
    case archiveTooLarge(limit: Int)
    case entryTooLarge(String, limit: Int)
    case escapingPath(String)

    package var errorCode: ErrorCode {
        switch self {
        case .unreadable: .unreadableFile
        case .cutOff, .damaged, .escapingPath: .damagedFile
        case .otherFormat: .unknownFormat
        case .encrypted, .locked: .encryptedFile
        case .archiveTooLarge, .entryTooLarge: .limitExceeded
        }
    }

    package var message: Message {
        switch self {
        case .unreadable(let reason): Message("it cannot be opened ({reason})", ["reason": reason])
        case .cutOff: Message("it is damaged or cut off: the end of the file is missing")
        case .damaged(let reason): Message("it is damaged ({reason})", ["reason": reason])
        case .otherFormat(let found, let claimed):
            Message(
                "it is {format}, although it is named as {claimed}", ["format": found.name, "claimed": claimed.title])
        case .encrypted: Message("it is encrypted, and needs a password")
        case .locked: Message("it is encrypted with DRM, so only its seller's app can open it")
        case .archiveTooLarge(let limit):
            Message("the archive is too large once expanded (the limit is {limit} MiB)", ["limit": limit >> 20])
        case .entryTooLarge(let name, let limit):
            Message(
                "{name} is too large once expanded (the limit is {limit} MiB)", ["name": name, "limit": limit >> 20])
        case .escapingPath(let path):
            Message("it holds a path that points outside the archive ({path})", ["path": path.prefix(80)])
        }
    }
}

extension String {
    /// On one line, as a title or a name is shown. Nil if it is blank.
    package var asLine: String? {
        let words = unicodeScalars.split { $0.properties.generalCategory == .control || $0 == " " || $0 == "\u{A0}" }
        return String(words.map { String($0) }.joined(separator: " ").unicodeScalars.prefix(1000)).trimmed.nonEmpty
    }
}
