import Foundation
import SatchelBase
import SatchelModel

/// A PDF or an EPUB on disk. Its calls block, and one value must stay on one thread.
package protocol BookFile {
    var format: BookDetails.Format { get }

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
    static let sizeGoal = 4 << 20

    package let sections: [[UInt8]]
    /// Whether other sections follow. If so, there is at least one here.
    package let hasMore: Bool
}

/// Opens a book, judged by its content. Nil if the file is another kind of thing.
package func openBook(at path: String) throws -> (any BookFile)? {
    guard let file = FileHandle(forReadingAtPath: path) else {
        throw BookError.unreadable(Message(verbatim: String(cString: strerror(errno))))
    }
    let opening = Array(try file.read(upToCount: 1024) ?? Data())
    let container = FileFormat(recognizing: opening)
    // Readers accept a few stray bytes before a PDF's header.
    let isUntidyPDF =
        container == nil && path.lowercased().hasSuffix(".pdf") && Data(opening).range(of: Data("%PDF-1".utf8)) != nil
    return try BookDetails.Format.allCases.firstValue { format -> (any BookFile)? in
        switch format {
        case .epub: container == .zip ? try EPUB(path: path) : nil
        case .pdf: container == .pdf || isUntidyPDF ? try PDF(file, path: path) : nil
        }
    }
}

/// What a file says about itself.
package struct BookMetadata: Equatable, Sendable {
    package var title: String?
    package var authors: [String] = []
    package var subjects: [String] = []
    package var language: String?
    /// HTML. Sanitise it before showing it.
    package var summary: String?
    package var pageCount: Int?
    package var hasCover = false
}

/// Why a book cannot be read.
package enum BookError: CodedError, Equatable {
    case unreadable(Message)
    case cutOff
    case damaged(Message)
    case encrypted
    case locked
    case archiveTooLarge(limit: Int)
    case entryTooLarge(String, limit: Int)
    case escapingPath(String)

    package var errorCode: ErrorCode {
        switch self {
        case .unreadable: .unreadableFile
        case .cutOff, .damaged, .escapingPath: .damagedFile
        case .encrypted, .locked: .encryptedFile
        case .archiveTooLarge, .entryTooLarge: .limitExceeded
        }
    }

    package var message: Message {
        switch self {
        case .unreadable(let reason): Message("it cannot be opened ({reason})", ["reason": reason])
        case .cutOff: Message("it is damaged or cut off: the end of the file is missing")
        case .damaged(let reason): Message("it is damaged ({reason})", ["reason": reason])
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
    var asLine: String? {
        let words = unicodeScalars.split { $0.properties.generalCategory == .control || $0 == " " }
        return String(words.map { String($0) }.joined(separator: " ").unicodeScalars.prefix(1000)).trimmed.nonEmpty
    }
}
