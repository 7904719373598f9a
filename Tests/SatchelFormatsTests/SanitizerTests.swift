import SatchelBase
import SatchelFormats
import TestSupport
import Testing

struct SanitizerTests {
    static let rest = #"target="_blank" rel="noopener noreferrer nofollow""#

    @Test(arguments: [
        ("<P onclick='x()' style='a'>Hi <B>you</P>", "<p>Hi <b>you</b></p>"),
        ("a<script>alert('<b>')</script><style>p{}</style><img src=x onerror=y>b", "ab"),
        ("<a href=' jav&#97;script:x()'>link</a>", "link"),
        ("</div></main><h1>1 < 2 &amp; 3</h1>", "<h3>1 &lt; 2 &amp; 3</h3>"),
        ("one\ntwo\n\n\n\nthree", "one<br>two<br><br>three"),
        (
            "(https://a.example/?x=1&y).",
            #"(<a href="https://a.example/?x=1&amp;y" \#(rest)>https://a.example/?x=1&amp;y</a>)."#
        ),
        ("[1:30] 1:75 3:1 2:00:00", ##"[<a href="#t=90" data-seek="90">1:30</a>] 1:75 3:1 2:00:00"##),
    ])
    func cleans(html: String, clean: String) {
        #expect(Sanitizer.clean(html, seekingWithin: 3600) == clean)
    }

    @Test func onlyBalancedHarmlessTagsComeOut() throws {
        let pieces = [
            "<", ">", "</", "<a href=", "\"", "'", "https://a.example/", "javascript:x", " onload=x ", "<script>",
            "</script>", "<p>", "</p>", "<b>", "</b>", "<svg>", "<!--", "-->", "<![CDATA[", "]]>", "&lt;", "&quot;",
            "\u{301}", "1:00", " ", "</a>",
        ]
        let tag = /<(\/?)(p|b|a)(?: href="(?:https:|#t=)[^"<>]*"(?: (?:target|rel|data-seek)="[\w ]+")+)?>/
            .matchingSemantics(.unicodeScalar)
        var random = SeededRandom(seed: 3)
        for _ in 0..<1500 {
            let html = random.text(of: pieces, count: 1...12)
            let clean = Sanitizer.clean(html, seekingWithin: 3600)
            let tags = clean.matches(of: tag)
            var open: [Substring] = []
            for match in tags {
                if match.1.isEmpty { open.append(match.2) } else { #expect(open.popLast() == match.2, "\(html)") }
            }
            #expect(open.isEmpty && clean.utf8.count { $0 == UInt8(ascii: "<") } == tags.count, "\(html) → \(clean)")
        }
    }
}
