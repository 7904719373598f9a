import SatchelFormats
import Testing

struct XMLTextTests {
    /// The longer filler spans several of the chunks that libxml2 is given, and splits a character between two.
    @Test(
        arguments: [
            ("<a>Z&lt;b&gt; &amp;amp; &quot;&apos;&#39;&#8217;&lt;</a>", "Z<b> &amp; \"''’<"),
            ("<a><![CDATA[Z &lt; <b>]]]>!</a>", "Z &lt; <b>]!"),
            ("<a>Z\r\nZ\u{FF21}Z</a>", "Z\nZ\u{FF21}Z"),
            ("<a>Z\u{8}Z &nbsp;R&B</a>", "ZZ \u{A0}R&B"),
            ("<a>1<!-- <b>Z</b> <![CDATA[Z]]> -->2</a>", "12"),
        ], [1, 100_000])
    func textReadsAsWrittenAtAnyLength(example: (xml: String, text: String), fillerLength: Int) throws {
        let filler = String(repeating: "東", count: fillerLength)
        let xml = "<root>\(example.xml)</root>".replacing("Z", with: filler)
        let isAsWritten = try Element.parse(Array(xml.utf8)).text == example.text.replacing("Z", with: filler)
        #expect(isAsWritten)
    }
}
