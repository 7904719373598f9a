import SatchelBase
import SatchelFiles
import TestSupport
import Testing

struct BookFileTests {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    func open(_ bytes: [UInt8]) throws -> any BookFile {
        try #require(try openBook(at: folder.write(bytes, to: "book")))
    }

    func openEPUB(_ bytes: [UInt8]) throws -> EPUB {
        try #require(try open(bytes) as? EPUB)
    }

    @Test func readsAnEPUBsMetadata() throws {
        let metadata = """
            <dc:title id="t">Moths &amp; Lamps</dc:title><meta refines="#t" property="title-type">main</meta>
            <dc:creator opf:role="ill">An Illustrator</dc:creator><dc:creator>Studio,
              Lamp</dc:creator><dc:subject>Insects</dc:subject><dc:language>en-GB</dc:language>
            """
        let book = try open(epub(title: "A subtitle", metadata: metadata))
        let read = try book.metadata()
        #expect(
            (read.title, read.authors, read.subjects, read.language) == (
                "Moths & Lamps", ["Studio, Lamp", "An Illustrator"], ["Insects"], "en-GB"
            ))
        #expect(try book.cover() == image())
        #expect(
            try book.texts(from: 0).sections.map(line) == ["At dusk the moths arrive.", "A hawk hovers by the café."])
    }

    @Test(arguments: [
        ZipEntry(
            "OEBPS/nav.xhtml",
            #"<!DOCTYPE html><html><nav><ol><li><a href="text/c%200.xhtml">One&nbsp;</a><ol><li><a href="text/c%201.xhtml#b">Two</a></li></ol></li></ol></nav></html>"#
                .utf8),
        ZipEntry(
            "OEBPS/TOC.ncx",
            #"<ncx><navMap><navPoint><navLabel><text>One</text></navLabel><content src="text/c 0.xhtml"/><navPoint><navLabel><text>Two</text></navLabel><content src="./text/c%201.xhtml#b"/></navPoint></navPoint></navMap></ncx>"#
                .utf8),
    ])
    func readsBothKindsOfContents(file: ZipEntry) throws {
        let outline = try openEPUB(epub(spine: #"page-progression-direction="rtl""#, replacing: [file])).outline()
        #expect(
            outline.contents.map { "\($0.title) \($0.depth) \($0.section) \($0.anchor ?? "-")" } == [
                "One 0 0 -", "Two 1 1 b",
            ])
        #expect(outline.rightToLeft)
    }

    @Test func aChapterKeepsItsStructureAndLosesAllThatRunsOrLoads() throws {
        let chapter = """
            <html><head><title>Hidden</title><script src="a.js"/><link href="https://a.example/s.css"/><style>p{}</style></head>\
            <body dir="rtl" onload="x()"><a id="top"/><h1 style="a">One</h1><script>x()</script><a href="c%201.xhtml#b">on</a>\
            <a href="javascript:x()">no</a><img src="https://a.example/t.png"/><img src="../../../etc/passwd"/>\
            <svg><image xlink:href="../cover.png"/></svg><iframe src="https://a.example"></iframe></body></html>
            """
        #expect(
            try openEPUB(epub(chapters: [chapter, "two"])).chapter(0) { "/" + $0 } == """
                <div><div dir="rtl"><a data-anchor="top"></a><h1>One</h1><a href="#" data-section="1" data-target="b">on</a>\
                <a>no</a><img src="/OEBPS/cover.png" alt=""></div></div>
                """)
    }

    @Test func onlyImagesAreHandedOut() throws {
        let book = try openEPUB(epub())
        #expect(try book.image(at: "OEBPS/cover.png")?.mediaType == "image/png")
        #expect(try book.image(at: "OEBPS/text/c 0.xhtml") == nil)
    }

    @Test func readsAPDF() throws {
        let book = try open(
            pdf(info: "/Title<FEFF00C9007400E9>/Author(Studio, Lamp; Moth Press)/Keywords(insects, night)"))
        let read = try book.metadata()
        #expect(
            (read.title, read.authors, read.subjects, read.pageCount) == (
                "Été", ["Studio, Lamp", "Moth Press"], ["insects", "night"], 2
            ))
        #expect(try line(book.text(ofSection: 1)) == "A lantern")
        #expect(try book.texts(from: 0).sections.map(line) == ["Moths at dusk", "A lantern"])
        #expect(try book.texts(from: 1).sections.map(line) == ["A lantern"])
        #expect(try book.cover().flatMap(FileFormat.init(recognizing:)) == .jpeg)
    }

    static func encryption(_ algorithm: String) -> ZipEntry {
        ZipEntry(
            "META-INF/encryption.xml",
            #"<encryption><e:EncryptionMethod xmlns:e="e" Algorithm="\#(algorithm)"/></encryption>"#.utf8)
    }

    static let password =
        "/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<\(String(repeating: "ab", count: 32))>/U<\(String(repeating: "cd", count: 32))>>>"

    @Test(arguments: [
        (Array(epub().prefix(900)), "cut off"), (Array(pdf().prefix(300)), "cut off"),
        (Array("%PDF-1.4\nrubbish\n%%EOF".utf8), "damaged"), (pdf(trailer: password), "needs a password"),
        (epub(replacing: [encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc")]), "DRM"),
        (epub(replacing: [ZipEntry("secret", [0], isEncrypted: true)]), "needs a password"),
        (epub(replacing: [ZipEntry("../../evil", [0])]), "outside the archive"),
        (epub(replacing: [ZipEntry("bomb", [0], claimedSize: 3 << 30)]), "limit is 1024 MiB"),
        (epub(replacing: [ZipEntry("OEBPS/text/c 0.xhtml", [0], claimedSize: 33 << 20)]), "limit is 32 MiB"),
        (epub(chapters: []), "no chapters"),
    ])
    func aBadBookIsRefusedWithItsReason(bytes: [UInt8], words: String) {
        let error = #expect(throws: BookError.self) { try open(bytes).metadata() }
        #expect(error?.description.contains(words) == true, "\(error?.description ?? "")")
    }

    @Test func scrambledFontsAreNoLockAndAnotherArchiveIsNoBook() throws {
        #expect(
            try open(epub(replacing: [Self.encryption("http://www.idpf.org/2008/embedding")])).metadata().title
                == "Moths")
        #expect(try openBook(at: folder.write(archive(of: [ZipEntry("a.txt", [65])]), to: "a.zip")) == nil)
    }

    @Test func noDamageTraps() throws {
        var (random, outcomes) = (SeededRandom(seed: 5), Set<Bool>())
        let original = epub()
        for _ in 0..<200 {
            var bytes = original
            for _ in 0..<random.number(1...3) {
                bytes[random.number(0...bytes.count - 1)] = UInt8(random.number(0...255))
            }
            outcomes.insert((try? openBook(at: folder.write(bytes, to: "book"))?.texts(from: 0)) != nil)
        }
        #expect(outcomes == [true, false])
    }

    func line(_ text: [UInt8]) -> String { String(decoding: text, as: UTF8.self).trimmed }
}
