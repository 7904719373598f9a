import SatchelBase
import SatchelFiles
import TestSupport
import Testing

struct PublicationTests {
    let folder: TemporaryFolder
    let addresses = EPUB.Addresses(document: { "d\($0)" }, overlay: { "o\($0)" }, resource: { "/" + $0 })

    init() throws {
        folder = try TemporaryFolder()
    }

    func open(_ bytes: [UInt8]) throws -> EPUB {
        try #require(try openBook(at: folder.write(bytes, to: "book")) as? EPUB)
    }

    func open(package: String, _ files: ZipEntry...) throws -> EPUB {
        try open(epub(replacing: [ZipEntry("OEBPS/book.opf", package.utf8)] + files))
    }

    func body(of chapter: String) throws -> String {
        let xhtml = try #require(try open(epub(chapters: [chapter, "two"])).document(0, at: addresses)?.xhtml)
        return String(try #require(xhtml.firstMatch(of: /(?s)<body>(.*)<\/body>/)).1)
    }

    @Test(arguments: [
        ("<P ID=a onclick='x()'>One<br>two<p>A & B", #"<p id="a">One<br></br>two</p><p>A &amp; B</p>"#),
        ("<p a='1' a='2' v:x='3'>\u{1}</b></p><script>x()</script>", #"<p a="1"> </p>"#),
        (
            "<a href='c%201.xhtml#b'>on</a><a href='javascript:x()' data-satchel-outside='x'>no</a>",
            ##"<a data-satchel-section="1" data-satchel-anchor="b" href="#">on</a><a>no</a>"##
        ),
        (
            "<s:svg viewBox='0 0 1 1'><s:image xlink:href='../../../OEBPS/COVER.png'/></s:svg>",
            #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image xlink:href="/OEBPS/cover.png"></image></svg>"#
        ),
        ("<object data='a.swf'>Instead</object>", "<span>Instead</span>"),
    ])
    func aChapterIsWrittenAsInertXHTML(source: String, expected: String) throws {
        #expect(try body(of: source) == expected)
    }

    @Test(arguments: ["gone.png", "https://a.example/t.png"])
    func aPictureThatIsNotInTheBookLeavesAPlaceholder(source: String) throws {
        let image = try body(of: "<img src='\(source)' alt='A moth'/>")
        #expect(image.hasPrefix(#"<img alt="A moth" src="data:image/svg+xml,"#))
    }

    @Test func aStyleSheetNamesItsFilesWhereTheyAreServed() throws {
        let css = """
            @import 'a.css'; p { background: URL( cover.png ), url("https://a.example/t.png"); fill: url(#own); \
            -epub-hyphens: auto; page-break-before : always; break-after: avoid }
            """
        let served = try open(epub(replacing: [ZipEntry("OEBPS/a.css", css.utf8)])).resource(
            at: "OEBPS/a.css", addresses)
        #expect(
            String(decoding: try #require(served).bytes, as: UTF8.self) == """
                @import "/OEBPS/a.css"; p { background: url("/OEBPS/cover.png"), url("data:,"); fill: url("#own"); \
                hyphens: auto; break-before: column; break-after: avoid }
                """)
    }

    @Test func neitherAPageNorAScriptIsAResource() throws {
        let book = try open(epub(replacing: [ZipEntry("OEBPS/a.js", [1])]))
        #expect(book.publication(at: addresses).resources == ["/OEBPS/cover.png"])
        #expect(try book.resource(at: "OEBPS/text/c 0.xhtml", addresses) == nil)
    }

    /// The first key is the start of the SHA-1 of `abc`.
    @Test(arguments: [
        ("http://www.idpf.org/2008/embedding", " a b\nc ", [0xA9, 0x99, 0x3E, 0x36] as [UInt8], 1040),
        ("http://ns.adobe.com/pdf/enc#RC", "urn:uuid:01020304-0506-0708-090a-0b0c0d0e0f10", [1, 2, 3, 4], 1024),
    ])
    func aFontIsNoLongerObfuscated(algorithm: String, identifier: String, key: [UInt8], length: Int) throws {
        let encryption = """
            <encryption><EncryptedData><EncryptionMethod Algorithm="\(algorithm)"/>
            <CipherData><CipherReference URI="OEBPS/a%20b.otf"/></CipherData></EncryptedData></encryption>
            """
        let files = [
            ZipEntry("META-INF/encryption.xml", encryption.utf8),
            ZipEntry("OEBPS/a b.otf", repeatElement(0, count: 2000)),
        ]
        let book = try open(epub(metadata: "<dc:identifier>\(identifier)</dc:identifier>", replacing: files))
        let font = try #require(try book.resource(at: "OEBPS/a b.otf", addresses)).bytes
        #expect(font.starts(with: key))
        #expect(font.lastIndex { $0 != 0 } == length - 1)
    }

    @Test func theSpineKeepsItsRepeatsAndOutlastsABadPathAndACircleOfFallbacks() throws {
        let book = try open(
            package: """
                <package><metadata><meta property="rendition:layout">pre-paginated</meta></metadata><manifest>
                <item id="bad" href="../../../etc/passwd"/><item id="data" href="a.json" fallback="b"/>
                <item id="a" href="text/c%200.xhtml" media-type="application/xhtml+xml"/>
                <item id="b" href="text/c%201.xhtml" media-type="application/xhtml+xml" fallback="data"/></manifest>
                <spine><itemref idref="bad"/><itemref idref="a" properties="page-spread-left"/>
                <itemref idref="data" linear="no" properties="rendition:layout-reflowable"/><itemref idref="a"/></spine></package>
                """, ZipEntry("OEBPS/a.json", "{}".utf8))
        let order = book.publication(at: addresses).readingOrder
        #expect(order.map(\.section) == [0, 1, 0])
        #expect(order.map(\.linear) == [true, false, true])
        #expect(order.map(\.fixed) == [true, false, true])
        #expect(order.map(\.side) == ["left", nil, nil])
        #expect(try book.document(1, at: addresses)?.xhtml.contains("A hawk") == true)
    }

    @Test func aPlaceIsNamedByTheChapterThatItIsIn() throws {
        let contents = """
            <nav><ol><li><a href="text/c%200.xhtml#a">One</a></li><li><a href="text/c%200.xhtml#b">Two</a></li></ol></nav>
            """
        let book = try open(
            epub(
                chapters: ["<p>12</p><p id='a'>345</p><p id='b'>6</p>", "<p>7</p>"],
                replacing: [ZipEntry("OEBPS/nav.xhtml", "<html>\(contents)</html>".utf8)]))
        #expect(try book.headings(of: [(0, 1), (0, 2), (0, 4), (0, 5), (1, 0)]) == [nil, "One", "One", "Two", "Two"])
    }
}
