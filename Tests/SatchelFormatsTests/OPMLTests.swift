import SatchelFormats
import TestSupport
import Testing

struct OPMLTests {
    func read(_ text: String) throws -> OPML? {
        if case .subscriptions(let list) = try FeedDocument(Array(text.utf8)) { list } else { nil }
    }

    @Test func findsFeedsAtAnyDepthAndOfAnyType() throws {
        let list = try read(
            """
            <opml><body><outline text="feeds"><outline title="News"><outline text="World">
            <outline type="link" text="The "Best" Show" XMLURL=" https://a.example/é "/></outline></outline>
            <outline description="<a href="https://y.example">x</a>" xmlUrl="https://b.example/"/><outline text="No feed" xmlUrl=""/></outline></body></opml>
            """)
        #expect(
            list?.subscriptions == [
                .init(title: "The \"Best\" Show", feedURL: "https://a.example/é", folders: ["News", "World"]),
                .init(title: nil, feedURL: "https://b.example/"),
            ])
    }

    @Test func whatIsWrittenReadsBack() throws {
        var random = SeededRandom(seed: 6)
        let pieces = ["a", "<", ">", "& ", "\"", "'", "é", "]]>", "<!--"]
        let subscriptions = (10..<60).map { number in
            OPML.Subscription(
                title: random.text(of: pieces, count: 0...5) + "x", feedURL: "https://a.example/\(number)?a=1&amp;b",
                folders: (0..<random.number(0...2)).map { _ in random.pick(["A&B", "<C>"]) })
        }
        let list = try read(OPML(title: "Mine", subscriptions: subscriptions).xml)
        #expect(list?.subscriptions.sorted { $0.feedURL < $1.feedURL } == subscriptions)
    }
}
