import Foundation
import SatchelBase
import SatchelFormats
import SatchelModel
import TestSupport
import Testing

@testable import SatchelFiles

/// Series and covers as files really name them, and the formats other than EPUB and PDF.
struct BookFormatTests {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    func open(_ bytes: [UInt8], as name: String = "book") throws -> any BookFile {
        try #require(try openPromisedBook(at: folder.write(bytes, to: name), named: name))
    }

    @Test(arguments: [
        (#"<meta name="calibre:series" content="Tales"/><meta name="calibre:series_index" content="2.50"/>"#, "2.5"),
        (
            """
            <meta property="belongs-to-collection" id="a">Best novels</meta><meta refines="#a" property="collection-type">set</meta>
            <meta property="belongs-to-collection" id="b">Tales</meta><meta refines="#b" property="group-position">3</meta>
            """, "3"
        ),
    ])
    func anEPUBNamesItsSeries(metadata: String, number: String) throws {
        #expect(try open(epub(metadata: metadata)).metadata().series == Series("Tales", number: number))
    }

    @Test(arguments: [
        (#"<meta name="cover" content="art/b.png"/>"#, ""), (#"<meta name="cover" content="OEBPS/art/b.png"/>"#, ""),
        ("", #"<reference type="cover" href="art/b.png"/>"#),
        ("", #"<reference type="cover" href="text/front.xhtml#top"/>"#),
    ])
    func aCoverIsFoundByItsPathOrTheGuide(meta: String, reference: String) throws {
        let package = """
            <package><metadata>\(meta)</metadata><manifest><item id="c" href="text/front.xhtml"/>
            <item id="a" href="art/a.png" media-type="image/png"/><item id="b" href="art/b.png" media-type="image/png"/></manifest>
            <spine><itemref idref="c"/></spine><guide>\(reference)</guide></package>
            """
        let page =
            #"<html><svg xmlns:xlink="http://www.w3.org/1999/xlink"><image xlink:href="../art/b.png"/></svg></html>"#
        let files = [
            ZipEntry("OEBPS/book.opf", package.utf8), ZipEntry("OEBPS/text/front.xhtml", page.utf8),
            ZipEntry("OEBPS/art/a.png", image(filledWith: 1)), ZipEntry("OEBPS/art/b.png", image(filledWith: 2)),
        ]
        #expect(try open(epub(replacing: files)).cover() == image(filledWith: 2))
    }

    @Test(arguments: [
        ("001-xii_Moss-fm.indd", false), ("Microsoft Word - draft7.doc", false), ("Microsoft Word - Notes", false),
        ("thesis.DVI", false), ("Untitled-1", false), ("Layout 1", false), ("Node.js", true), ("Web 2.0", true),
        ("Microsoft Word for Poets", true), ("Untitled Poems", true),
    ])
    func aPDFsTitleIsNotTheNameOfItsSource(title: String, isReal: Bool) {
        #expect(PDF.isRealTitle(title) == isReal)
    }

    @Test func aComicsPagesAreInNaturalOrder() throws {
        let names = [
            "b/1.jpg", "a/10.png", "a/2 extra.png", "a/2.PNG", "__MACOSX/a/._2.png", "a/.hidden.png", "a/notes.txt",
        ]
        let book = try #require(try open(comic(pages: names), as: "scan.cbz") as? Comic)
        #expect(try book.asEPUB().spine.map(\.path) == ["a/2.PNG", "a/2 extra.png", "a/10.png", "b/1.jpg"])
        #expect(book.metadata().pageCount == 4)
        #expect(try book.cover() == image(filledWith: 3))
    }

    @Test(arguments: [("YesAndRightToLeft", true), ("Yes", false)])
    func comicInfoDescribesAComic(manga: String, isRightToLeft: Bool) throws {
        let info = """
            <Series>Crab</Series><Number>3</Number><Writer>Ben Ito, Ann Reed</Writer><Manga>\(manga)</Manga>
            <Pages><Page Image="1" DoublePage="True" Type="FrontCover"/><Page Image="9" Type="FrontCover"/></Pages>
            """
        let book = try #require(try open(comic(pages: ["a & b.png", "c#%.png"], info: info)) as? Comic)
        #expect(book.metadata().title == "Crab #3")
        #expect(book.metadata().authors == ["Ben Ito", "Ann Reed"])
        #expect(try book.cover() == image(filledWith: 1))
        let publication = try book.asEPUB().publication(at: .nowhere)
        #expect(publication.rightToLeft == isRightToLeft)
        #expect(publication.readingOrder.map(\.side) == [nil, "center"])
        #expect(publication.readingOrder.map(\.fixed) == [true, true])
    }

    @Test func anArchiveOfPicturesIsNoComicUnlessItSaysSo() throws {
        #expect(try openBook(at: folder.write(comic(), to: "holiday.zip")) == nil)
    }

    @Test func aKindleBookIsDescribedByItsHeader() throws {
        let book = try open(mobi(title: "Nœuds"), as: "a.azw3")
        #expect(book.format == .azw3)
        #expect(try book.metadata().title == "Nœuds")
        #expect(try book.metadata().authors == ["Ben Ito"])
        #expect(try book.cover() == image())
        #expect(throws: BookError.locked) { try open(mobi(isLocked: true)) }
        #expect(throws: BookError.cutOff) { try open(Array(mobi().prefix(200))) }
    }

    @Test(arguments: 0..<200 as Range<UInt64>)
    func aDamagedKindleBookNeverTraps(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        var bytes = mobi()
        for _ in 0..<12 { bytes[.random(in: 68..<bytes.count - 100, using: &random)] = random.pick([0, 1, 127, 255]) }
        do {
            let book = try open(bytes)
            _ = try book.metadata()
            #expect(try book.cover()?.count ?? 0 <= bytes.count)
        } catch let error as BookError {
            #expect([.cutOff, .locked].contains(error))
        }
    }

    @Test func aFictionBookIsDescribedByItsTitleInfo() throws {
        let text = """
            <FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" xmlns:l="http://www.w3.org/1999/xlink"><description><title-info>
            <author><first-name>Анна</first-name><last-name>Рид</last-name></author><book-title>Паром</book-title>
            <coverpage><image l:href="#c"/></coverpage><sequence name="Гавань" number="2"/></title-info></description>
            <binary id="c">\(Data(image()).base64EncodedString(options: .lineLength64Characters))</binary></FictionBook>
            """
        let book = try open(Array(text.utf8), as: "a.fb2")
        #expect(try book.metadata().authors == ["Анна Рид"])
        #expect(try book.metadata().series == Series("Гавань", number: "2"))
        #expect(try book.cover() == image())
    }

    @Test func aRefusalNamesTheFormatThatItMet() {
        #expect(throws: BookError.otherFormat(.rar, claimed: .cbz)) {
            try open(Array("Rar!\u{1A}\u{7}".utf8), as: "a.cbz")
        }
    }

    @Test(arguments: [
        ("/body/DocFragment[2]/body/div/p[2]/text().15", 9, "/body/DocFragment[2]/body/div[1]/p[2]"),
        ("/body/DocFragment[2]/body/div[1]/p[2]/em/text()[1].1", 12, "/body/DocFragment[2]/body/div[1]/p[2]"),
        ("/body/DocFragment[2]/body/div/autoBoxing/p.0", 4, "/body/DocFragment[2]/body/div[1]/p[1]"),
        ("/body/DocFragment[2]/body/div/p[70]", 4, "/body/DocFragment[2]/body/div[1]/p[1]"),
        ("/body/DocFragment[2]/body", 0, "/body/DocFragment[2]/body/h1[1]"),
    ])
    func anXPointerLeadsToItsParagraphAndBack(text: String, offset: Int, back: String) throws {
        let chapter =
            "<html><head><title>x</title></head><body><h1>Dusk</h1><div><p>Moths</p><p>The<em>lamp</em></p></div></body></html>"
        let book = try #require(try open(epub(chapters: ["<p>One</p>", chapter])) as? EPUB)
        let pointer = try #require(XPointer(text))
        let location = try #require(try book.location(of: pointer))
        #expect(location == BookLocation(section: 1, offset: offset))
        #expect(try book.pointer(to: location)?.description == back)
    }

    @Test(arguments: [
        "", "12", "/body/DocFragment[0]/body", "/body/section[2]/p", "/body/DocFragment[99999999999999999999]",
    ])
    func otherTextIsNoXPointer(text: String) {
        #expect(XPointer(text) == nil)
    }
}
