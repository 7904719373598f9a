import SatchelFormats
import TestSupport
import Testing

/// Long text is copied past libxml2, and must read as it does when it is short enough to go through.
struct LongTextTests {
    private let filler = String(repeating: "Z", count: 300)

    private func outcome(_ xml: String) -> Result<[String], FeedError> {
        Result { () throws(FeedError) in try texts(xml) }
    }

    private func texts(_ xml: String) throws(FeedError) -> [String] {
        try Element.parse(Array(xml.utf8)).children.map { child in
            ((child.text ?? "") + "|" + (child["k"] ?? "")).replacing(filler, with: "Z")
        }
    }

    @Test(arguments: [
        ("<a>Z&lt;b&gt; &amp;amp; &quot;&apos;&#39;&#8217;&lt;</a>", "Z<b> &amp; \"''’<|"),
        ("<a><![CDATA[Z &lt; <b>]]]>!</a>", "Z &lt; <b>]!|"),
        ("<a>Z\r\nZ\u{FF21}Z</a>", "Z\nZ\u{FF21}Z|"),
        ("<a>Z\u{8}Z &nbsp;R&B</a>", "ZZ \u{A0}R&B|"),
        ("<a>1<!-- <b>Z</b> <![CDATA[Z]]> -->2</a>", "12|"),
        ("<a k='>Z'>1</a>", "1|>Z"),
    ])
    func readsAsWritten(xml: String, expected: String) throws {
        #expect(try texts("<root>\(xml)</root>".replacing("Z", with: filler)) == [expected])
    }

    @Test func lengthChangesNothing() throws {
        let pieces = [
            "Z", "Z", "Z", "Z", "é", "\u{FF21}", "\u{FFFF}", "😀", " ", "\n", "\r\n", "\t", "\u{1}", "&lt;", "&gt;",
            "&amp;",
            "&quot;", "&#39;", "&#233;", "&eacute;", "& ", "&lt ", ">", "]", "]]>", "<![CDATA[Z]]>", "<![CDATA[",
            "<b>Z</b>",
            "<br/>", "<!-- Z -->", "<!-- <i>Z</i> -->", "<?pi Z?>", "<c k='>Z'/>",
        ]
        var random = SeededRandom(seed: 11)
        var readCount = 0
        for _ in 1...1500 {
            let fields = (1...2).map { _ in
                (1...Int.random(in: 1...6, using: &random)).compactMap { _ in pieces.randomElement(using: &random) }
                    .joined()
            }
            let xml = "<root><a>.\(fields[0]).</a><a><![CDATA[.\(fields[1]).]]></a></root>"
            let expected = outcome(xml)
            if case .success = expected { readCount += 1 }
            #expect(outcome(xml.replacing("Z", with: filler)) == expected, "\(xml.debugDescription)")
        }
        #expect(readCount > 1300, "too few documents were read for the comparison to mean anything")
    }
}
