import Foundation
import SatchelBase
import SatchelFormats
import TestSupport
import Testing

struct RepairTests {
    @Test(arguments: [
        ("a < b <3 <c@d.example>", "a < b <3 <c@d.example>"), ("Live <Part 1> now", "Live <Part 1> now"),
        ("&ccaron;aj", "čaj"), ("The <item> tag", "The <item> tag"),
        ("&Lstrok;&oacute;d&zacute;", "Łódź"), ("&CounterClockwiseContourIntegral; &nvlt;", "∳ <\u{20D2}"),
        ("&notit; &copyright; &; &#; &a#1;", "&notit; &copyright; &; &#; &a#1;"),
        ("A <b>bold</b> move", "A bold move"),
        ("<![CDATA[R&amp;B &#8211; 1]]>", "R&B – 1"), ("&amp;amp;amp;", "&amp;"), ("&#55357;&#56832; &#146;", "😀 ’"),
        ("it&#146;s", "it’s"), ("&nosuch; &lpar;x&rpar; &#99999999999;", "&nosuch; (x) &#99999999999;"),
        ("&#27;[31mred\u{7F}", "[31mred"),
        ("stray </b>end", "stray end"), ("a ]]> b", "a ]]> b"), ("\n\u{A0} two  spaces\t", "two  spaces"),
    ])
    func titles(written: String, expected: String) throws {
        #expect(try entry("<title>\(written)</title>")?.item.title == expected)
    }

    @Test func unicodeIsNotNormalised() throws {
        #expect(try entry("<title>e\u{301}</title>")?.item.title.unicodeScalars.count == 2)
    }

    @Test func oneFaultDoesNotCorruptLaterText() throws {
        let feed = try parse(
            rss("<title>Q&A</title>", "<description>a<br>b<p>c</p></description>", "<title>C &amp; D &lt;b&gt;</title>")
                .utf8)
        #expect(feed.entries.map(\.item.title) == ["Q&A", "a", "C & D <b>"])
        #expect(feed.entries[1].notes == "a<br>b<p>c</p>")
    }

    @Test func unclosedElementsLoseNoEpisode() throws {
        let text = """
            <RSS><channel><title>Show</TITLE>
            <item><title>One<enclosure url=https://cdn.example/1.mp3 url="again"><guid>1</guid>
            <item><title>Two</title><enclosure type="audio/mpeg"url="https://cdn.example/2.mp3"></item>
            <item><title>Three</title><enclosure url=https://cdn.example/3.mp3/></channel></rss>
            """
        let items = try parse(text.utf8).entries.map(\.item)
        #expect(items.map(\.title) == ["One", "Two", "Three"])
        #expect(items.map(\.mediaURL) == (1...3).map { "https://cdn.example/\($0).mp3" })
    }

    @Test(arguments: [
        "<description><![CDATA[never closed</description>", "<description><![CDATA[abc]></description>",
        "<description>a <!-- b</description>",
        "<description>" + String(repeating: "line<br>", count: 300) + "</description>", #"<itunes:image href="a.png/>"#,
        #"<enclosure url="https://cdn.example/0.mp3 type="audio/mpeg"/>"#,
        "<enclosure url=“https://cdn.example/0.mp3” type=“audio/mpeg”/>",
    ])
    func aFaultInOneEpisodeTouchesNoOther(fault: String) throws {
        let second = #"<title>Two</title><guid isPermaLink="false">2</guid><description><![CDATA[Fine]]></description>"#
        let items = try parse(rss("<title>One</title>" + fault, second).utf8).entries.map(\.item)
        #expect(items.map(\.title) == ["One", "Two"])
        #expect(items.map(\.mediaURL) == ["https://cdn.example/0.mp3", "https://cdn.example/1.mp3"])
    }

    @Test(arguments: ["<image><url>a.png</url>", "</channel>"])
    func aFaultInTheChannelLosesNoEpisode(fault: String) throws {
        #expect(try parse(rss("", "", channel: fault).utf8).entries.count == 2)
    }

    @Test func junkAroundTheDocumentIsIgnored() throws {
        let text =
            "<br />\n<b>Warning</b>: it's line 3<br />\n<?xml version='1.0'?><!-- <html> -->\(rss("<title>A</title>"))<script>x<y"
        #expect(try parse(text.utf8).entries.count == 1)
    }

    @Test(arguments: [
        (String.Encoding.utf16, "UTF-16", "Café 東京"), (.utf16BigEndian, "UTF-16", "Café 東京"),
        (.utf16LittleEndian, "UTF-8", "Café"),
        (.utf32, "UTF-32", "Café"), (.windowsCP1252, "windows-1252", "“Café” €5"),
        (.windowsCP1252, "ISO-8859-1", "“Café”"),
        (.windowsCP1252, "UTF-8", "“Café”"), (.windowsCP1252, "no-such", "Café"), (.utf8, "ISO-8859-1", "Café"),
        (.utf8, "UTF-16", "Café"),
        (.windowsCP1251, "windows-1251", "Привет"), (.shiftJIS, "Shift_JIS", "東京の朝"),
    ])
    func encodings(real: String.Encoding, declared: String, title: String) throws {
        let bytes = try #require(
            "<?xml version='1.0' encoding='\(declared)'?>\(rss("<title>\(title)</title>"))".data(using: real))
        #expect(try parse(bytes).entries.first?.item.title == title)
    }

    @Test func theServersCharsetCountsWhenTheDocumentNamesNone() throws {
        let bytes = try #require(rss("<title>Привет</title>").data(using: .windowsCP1251))
        #expect(try parse(bytes, charset: "windows-1251").entries.first?.item.title == "Привет")
    }

    @Test(arguments: [
        #"<?xml version="1.0" encoding="windows-1251"?>"#, "\n<?xml encoding = 'X-CP1251' version='1.0' ?>",
        "<?xml version=1.0 encoding=windows-1251?>", "Warning: line 3\n<?xml version='1.0' encoding='cp1251'>",
    ])
    func aSloppyDeclarationOutranksTheServer(declaration: String) throws {
        let bytes = try #require((declaration + rss("<title>Привет</title>")).data(using: .windowsCP1251))
        #expect(try parse(bytes, charset: "ISO-8859-1").entries.first?.item.title == "Привет")
    }

    @Test func declaredLatin1IsNeverReadAsUTF8InPart() throws {
        // ß and “ together are a valid UTF-8 sequence.
        let text = "<?xml version='1.0' encoding='ISO-8859-1'?>" + rss("<title>„groß“</title>")
        #expect(try parse(#require(text.data(using: .windowsCP1252))).entries.first?.item.title == "„groß“")
    }

    @Test(arguments: [("", nil), ("<?xml version='1.0' encoding='UTF-8'?>", "ISO-8859-1")])
    func aStrayByteDoesNotSpoilValidUTF8(declaration: String, charset: String?) throws {
        let text = declaration + rss("<title>東京 caf~</title>")
        let bytes = text.utf8.map { $0 == UInt8(ascii: "~") ? 0xE9 : $0 }
        #expect(try parse(bytes, charset: charset).entries.first?.item.title == "東京 café")
    }

    @Test func entitiesNeverReadFilesOrExpand() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("secret".utf8, to: "secret")
        let bomb = (1...20).map { "<!ENTITY e\($0) \"&e\($0 - 1);&e\($0 - 1);<rss>\">" }.joined()
        let text =
            "<!DOCTYPE rss [<!ENTITY file SYSTEM 'file://\(path)'><!ENTITY e0 'x'>\(bomb)]>"
            + rss("<title>&file; &e20;</title>")
        #expect(try parse(text.utf8).entries.first?.item.title == "&file; &e20;")
    }

    @Test(arguments: ["", "&"])
    func nestingPastTheLimitIsRefused(fault: String) {
        let nest = String(repeating: "<a>", count: 300) + String(repeating: "</a>", count: 300)
        #expect(throws: FeedError.nestedTooDeeply(limit: 256)) { try entry(fault + nest) }
    }

    @Test func aTagWithEndlessAttributesIsCapped() throws {
        let attributes = (1...20_000).map { "a\($0)='1'" }.joined(separator: " ")
        #expect(try entry("<title \(attributes)>Fine</title>")?.item.title == "Fine")
    }

    @Test(arguments: [
        (" \n", FeedError.empty), ("<!doctype html><title>Hi</title><feed></feed>", .webPage),
        ("<h1>Down</h1>", .webPage),
        ("Service down", .unknownText),
        ("<Error/>", .otherXML(root: "error")),
        ("%PDF-1.7", .binary(.pdf)),
        (#"{"error": 1}"#, .otherJSON),
        (#"{"items": [{"#, .cutOff),
    ])
    func saysWhatItIsInstead(text: String, expected: FeedError) {
        #expect(throws: expected) { try parse(text.utf8) }
    }
}
