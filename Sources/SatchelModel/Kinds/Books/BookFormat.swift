import SatchelBase

/// The formats of books, with the one that reads best first. Each name is also the extension of its files.
package enum BookFormat: String, CaseIterable, Codable, Sendable {
    case epub, pdf, cbz, azw3, mobi, azw, fb2, docx, rtf, txt, cbr, djvu

    /// How Satchel's reader gets at it.
    package enum Opening: Sendable {
        case directly
        /// As the EPUB that Calibre's `ebook-convert` makes of it.
        case converted
        /// It is only listed, and served to e-readers.
        case never
    }

    /// Nil unless the name ends in a format's extension.
    package init?(fileName: String) {
        self.init(rawValue: fileName.fileExtension)
    }

    package var mediaType: String {
        switch self {
        case .epub: "application/epub+zip"
        case .pdf: "application/pdf"
        case .cbz: "application/vnd.comicbook+zip"
        case .azw3: "application/x-mobi8-ebook"
        case .mobi: "application/x-mobipocket-ebook"
        case .azw: "application/vnd.amazon.ebook"
        case .fb2: "application/x-fictionbook+xml"
        case .docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
        case .rtf: "application/rtf"
        case .txt: "text/plain"
        case .cbr: "application/vnd.comicbook-rar"
        case .djvu: "image/vnd.djvu"
        }
    }

    package var opening: Opening {
        switch self {
        case .epub, .pdf, .cbz: .directly
        case .azw3, .mobi, .azw, .fb2, .docx, .rtf, .txt: .converted
        case .cbr, .djvu: .never
        }
    }

    /// Whether a file in it is a book wherever it is found. The others count only in a Calibre library.
    package var isRecognized: Bool {
        switch self {
        case .epub, .pdf, .cbz, .azw3, .mobi, .azw, .fb2: true
        case .docx, .rtf, .txt, .cbr, .djvu: false
        }
    }

    /// Whether its sections are fixed pages, which are zoomed, rather than chapters of text that reflows.
    package var hasPages: Bool { [.pdf, .cbz, .cbr, .djvu].contains(self) }

    package var title: String { rawValue.uppercased() }
}
