import Foundation
import SatchelBase
import Testing

/// An invented language with Polish plurals.
private let sample = #"""
    # A translator's comment.
    msgid ""
    msgstr ""
    "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
    "(n%100<10 || n%100>=20) ? 1 : 2);\n"

    #, fuzzy
    #~ msgid "Obsolete"
    #~ msgstr "Olda"

    #: Web/a.js Sources/B.swift
    msgid "Removed {title}"
    msgstr "{title} forigita"

    msgid ""
    "Two "
    "lines"
    msgstr "Du\n"
    "\"linioj\"\t\\"
    msgid "Play"
    msgstr "Teatro"

    msgctxt "verb"
    msgid "Play"
    msgstr "Ludi"

    msgid "{count} file"
    msgid_plural "{count} files"
    msgstr[0] "plik"
    msgstr[1] "{count} pliki"
    msgstr[2] "{count} plików"

    msgid "{count} book"
    msgid_plural "{count} books"
    msgstr[0] "libro"

    #, fuzzy, python-brace-format
    msgid "Guessed"
    msgstr "Divenita"

    msgid "Untranslated"
    msgstr ""
    """#

private func invented(_ tag: String = "eo", po: String = sample) throws -> Language {
    Language(tag: tag, catalog: try Catalog(po: po))
}

@Suite struct CatalogTests {
    @Test(arguments: [sample, "\u{FEFF}" + sample.replacing("\n", with: "\r\n")])
    func readsEscapesContextsAndContinuedLines(po: String) throws {
        try Language.$current.withValue(invented(po: po)) {
            #expect(t("Removed {title}", ["title": "Dusk"]) == "Dusk forigita")
            #expect(t("Two lines") == "Du\n\"linioj\"\t\\")
            #expect(t("Play") == "Teatro")
            #expect(t("Play", context: "verb") == "Ludi")
        }
    }

    @Test func choosesPluralsByTheFilesRule() throws {
        let files = { [0, 1, 2, 12, 22].map { t("{count} file", plural: "{count} files", count: $0) } }
        #expect(files() == ["0 files", "1 file", "2 files", "12 files", "22 files"])
        let translated = Language.$current.withValue(try invented(), operation: files)
        #expect(translated == ["0 plików", "plik", "2 pliki", "12 plików", "22 pliki"])
    }

    @Test func fallsBackToEnglish() throws {
        try Language.$current.withValue(invented()) {
            #expect(t("Guessed") == "Guessed")
            #expect(t("Untranslated") == "Untranslated")
            #expect(t("Obsolete") == "Obsolete")
            #expect(t("Play", context: "unknown") == "Play")
            #expect(t("{count} book", plural: "{count} books", count: 5) == "5 books")
        }
    }

    @Test(arguments: [
        "msgid \"a\"", "msgstr \"a\"", "\"a\"", "nonsense", "msgid \"a\nmsgstr \"b\"", "msgid \"a\" b\nmsgstr \"b\"",
        "msgid \"a\"\nmsgstr \"\\q\"", "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"c\"",
        "msgid \"a\"\nmsgstr \"b\"\nmsgstr \"c\"", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n >;\"",
    ])
    func refusesAMalformedFile(po: String) {
        #expect(throws: POFile.Malformed.self) { try Catalog(po: po) }
    }

    @Test func aHostileRuleDoesNotTrap() {
        #expect(PluralRule("n % 0")?.form(for: .min) == 0)
        #expect(PluralRule("99999999999999999999") == nil)
        #expect(PluralRule(String(repeating: "(", count: 100_000)) == nil)
    }

    @Test(arguments: [
        ("", "en"), ("es", "es"), ("ES-mx", "es"), ("pt", "pt-BR"), ("pt-PT,es;q=0.9", "pt-BR"), ("de, es;q=0.1", "es"),
        ("en-GB,es;q=0.9", "en"), ("en;q=0.5, es ; q=0.8", "es"), ("es;q=0", "en"), ("es;q=nan,;,;q=,*", "en"),
        ("en-XA", "en-XA"),
    ])
    func negotiates(header: String, tag: String) throws {
        let languages = [.pseudo, .english, try invented("es"), try invented("pt-BR")]
        #expect(Language.negotiate(header, among: languages).tag == tag)
    }
}

@Suite struct TranslatedMessageTests {
    @Test func anArgumentIsNotScannedForPlaceholders() {
        #expect(t("{a} {b} {c} {} { {{a}}", ["a": "{b}", "b": 2]) == "{b} 2 {c} {} { {{b}}")
    }

    @Test func thePseudoLanguageKeepsPlaceholdersAndForeignText() {
        #expect(Message("Removed {title}", ["title": "Dusk"]).text(in: .pseudo) == "⟦Ŕéɱóṽéð Dusk⟧")
        #expect(Message("{count} file", plural: "{count} files", count: 2).text(in: .pseudo) == "⟦2 ƒíļéš⟧")
        #expect(Message(verbatim: "Timed {out}").text(in: .pseudo) == "Timed {out}")
    }

    @Test func aStoredMessageIsShownLaterInAnyLanguage() throws {
        let files = Message("{count} file", plural: "{count} files", count: 3, ["limit": 7, "name": "7"])
        let message = Message("Removed {title}", ["title": files])
        let stored = """
            {"arguments":{"title":{"arguments":{"limit":7,"name":"7"},"count":3,"key":"{count} file",\
            "plural":"{count} files"}},"key":"Removed {title}"}
            """
        #expect(String(decoding: try JSONEncoder.satchel().encode(message), as: UTF8.self) == stored)
        let read = try JSONDecoder().decode(Message.self, from: Data(stored.utf8))
        #expect(read == message)
        try Language.$current.withValue(invented()) {
            #expect(read.translated == "3 pliki forigita")
            #expect(read.description == "Removed 3 files")
        }
    }
}
