import EmbeddedFiles
import SatchelBase

/// The languages that are built into the binary: English, one for each `Words/*.po`, and the pseudo-language.
enum Languages {
    /// A malformed file is left out. `make lint` says what is wrong with it.
    static let all: [Language] =
        [.english, .pseudo] + files.compactMap { try? language(inFile: $0.name, bytes: $0.bytes) }

    /// Those that a user can choose.
    static var offered: [Language] { all.filter { $0 !== Language.pseudo } }

    static func offered(for tag: String) -> Language? { Language.closest(to: tag.lowercased(), among: offered) }

    static var files: [(name: String, bytes: [UInt8])] {
        EmbeddedFiles.all(under: "Words").filter { $0.name.hasSuffix(".po") }
    }

    /// The file's name gives the tag: `pt_BR.po` is `pt-BR`.
    static func language(inFile name: String, bytes: [UInt8]) throws -> Language {
        let tag = name.dropLast(".po".count).split(separator: "_").joined(separator: "-")
        return Language(tag: tag, catalog: try Catalog(po: String(decoding: bytes, as: UTF8.self)))
    }
}

extension Language {
    /// What its speakers call it.
    var ownName: String {
        Language.$current.withValue(self) { t("English", context: "the name of this catalog's own language") }
    }
}
