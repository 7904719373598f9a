import HTML
import Testing

struct HTMLTests {
    let hostile = #"<b a="1" c='2'>&"#
    let escaped = "&lt;b a=&quot;1&quot; c=&#39;2&#39;&gt;&amp;"

    func text(_ html: HTML) -> String { String(decoding: html.bytes, as: UTF8.self) }

    @Test func textIsEscapedWhereverItGoes() {
        #expect(text("<p>\(hostile)</p>") == "<p>\(escaped)</p>")
        #expect(text("<p\(attribute: "title", hostile)>") == "<p title=\"\(escaped)\">")
        let list: HTML = "\(each: [hostile], { "<li>\($0)" })"
        #expect(text(list) == "<li>\(escaped)")
    }

    @Test func jsonCannotLeaveItsAttribute() {
        #expect(text("<p\(attribute: "data-x", json: hostile)>") == #"<p data-x='&lt;b a="1" c=&#39;2&#39;&gt;&amp;'>"#)
    }

    @Test func aCombiningMarkDoesNotHideAQuote() {
        #expect(text("\("\"\u{301}")") == "&quot;\u{301}")
    }

    @Test func whatXMLForbidsIsDropped() {
        let written = "a\u{0}\u{1B}\u{FFFE}b\t\n\u{FFFD}\u{FFFF}"
        #expect(text("\(written)") == "ab\t\n\u{FFFD}")
    }

    @Test func markupIsEscapedOnlyOnce() {
        let inner: HTML = "<i>\(hostile)</i>"
        #expect(text("<p>\(inner)\([inner])</p>") == "<p><i>\(escaped)</i><i>\(escaped)</i></p>")
    }

    @Test func whatIsMissingWritesNothing() {
        #expect(text("<p\(attribute: "title", nil)>\(String?.none)\(HTML?.none)\(if: false, "no")") == "<p>")
    }
}
