import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelFormats

/// Each file in Tests/Cases/reported is one that users of similar programs had trouble with. The fields that matter are beside it.
struct ReportedTests {
    typealias Object = [String: Any]

    static let folder = URL(filePath: #filePath + "/../../Cases/reported").standardized.path

    /// A KMZ needs the library, and has a test there.
    static func inputs() throws -> [String] {
        try FileManager.default.subpathsOfDirectory(atPath: folder)
            .filter { $0.contains(".") && !$0.hasSuffix(".expected.json") && !$0.hasSuffix(".kmz") }.sorted()
    }

    func objects(_ values: [some Encodable]) throws -> [Object] {
        try #require(JSONSerialization.jsonObject(with: JSONEncoder.satchel().encode(values)) as? [Object])
    }

    func read(_ name: String) throws -> [Object] {
        let bytes = try contents(ofFile: "\(Self.folder)/\(name)")
        if name.hasPrefix("transcripts/") { return try objects(TranscriptFile.read(bytes)) }
        switch try FeedDocument(bytes) {
        case .places(let list):
            return try objects(list.places)
        case .subscriptions(let list):
            return list.subscriptions.map { ["kind": "channel", "title": $0.title ?? "", "url": $0.feedURL] }
        case .history(let history):
            return history.shows.filter(\.isFollowed).map { ["url": $0.subscription.feedURL] }
        case let document:
            let episodes = try document.feed().entries.map(\.item)
            return try name.hasPrefix("feed-chapters/")
                ? objects(episodes[0].episode?.chapters ?? []) : objects(episodes)
        }
    }

    @Test(arguments: try inputs())
    func readsAsExpected(name: String) throws {
        let json = try contents(ofFile: "\(Self.folder)/\(name.withoutFileExtension).expected.json")
        let expected = try #require(JSONSerialization.jsonObject(with: Data(json)) as? Object)
        let addresses = (expected["feedURLs"] as? [String])?.map { ["url": $0] }
        let wanted = try #require(addresses ?? (expected["items"] ?? expected["sample"]) as? [Object])
        let found = try read(name)
        #expect(found.count == wanted.count)
        for (item, fields) in zip(found, wanted) {
            for (field, value) in fields { #expect(item[field].map { "\($0)" } == "\(value)", "\(field)") }
        }
    }

    /// `<rss><channel><title>Z</title></channel></rss>`
    static let gzippedFeed = Array(
        Data(base64Encoded: "H4sIAAAAAAACA7MpKi62s0nOSMzLS82xsynJLMlJtYuy0YcwbPThMvoghQBcUOiGLgAAAA==") ?? Data())

    @Test func aGzippedFeedIsReadAndACutOneRefused() throws {
        #expect(try parse(Self.gzippedFeed).item.title == "Z")
        for length in 2..<Self.gzippedFeed.count {
            #expect(throws: FeedError.cutOff) { try parse(Self.gzippedFeed.prefix(length)) }
        }
        #expect(throws: FeedError.expandsTooFar(limit: 10)) { try Gzip.decompress(Self.gzippedFeed, limit: 10) }
    }

    @Test(arguments: ["1:02:03;15", "1:02:03,5", "01:02:03:29"])
    func framesAndFractionsAreDropped(text: String) throws {
        #expect(try entry("<itunes:duration>\(text)</itunes:duration>")?.item.durationSeconds == 3723)
    }

    @Test func anOutlineWithNoFeedIsNamed() throws {
        let opml =
            "<opml><body><outline text='A' URL='https://a.example/'/><outline text='Empty folder'/></body></opml>"
        #expect(OPML(try Element.parse(Array(opml.utf8))).omissions.map(\.description) == ["A: it has no feed"])
    }

    @Test func aFeedsLanguageSettlesItsMonths() throws {
        let feed = rss("<pubDate>6 listopada 2024</pubDate>", channel: "<language>hr</language>")
        #expect(try parse(feed.utf8).entries[0].item.published?.formatted(.iso8601) == "2024-10-06T00:00:00Z")
    }

    @Test(arguments: [
        ("00:01.000 --> 00:02.000\n<v.a.b\tAnn &amp; Bo>One <00:01.500><c.x>two</c>.", ["1 Ann & Bo: One two."]),
        ("00:01.000 --> 00:02.000\n<v Ann>Yes?</v> <v Ben>No.", ["1 Ann: Yes?", "1 Ben: No."]),
        (
            "1\n00:00:01,000 --> 00:00:02,000\na < b, and <3 > 2.\n \n2\n00:00:03,000 --> 00:00:04,000\nSo.",
            ["1: a < b, and <3 > 2.", "3: So."]
        ),
        (
            "00:01.000 --> 00:02.000\n \nup<00:01.200><c> we</c>\n\n00:02.000 --> 00:02.010\nup we\n \n\n"
                + "00:02.010 --> 00:03.000\nup we\ngo<00:02.200><c> now</c>", ["1: up we go now"]
        ),
        (
            "<cite>Ann:</cite>\n<time>0:05</time>\n<p>One\ntwo.</p><cite>Ben:</cite><time>1:00:00</time><p>See <cite>Emma</cite>.</p>",
            ["5 Ann: One two.", "3600 Ben: See Emma."]
        ),
        (
            "<p>Ann [00:12:05]: Hi.</p><p>Ben (13:00)</p><p>Read John (3:16) now.</p>",
            ["725 Ann: Hi.", "780 Ben: Read John (3:16) now."]
        ),
        ("First line\nSecond line", [": First line", ": Second line"]),
    ])
    func transcriptsAsTheyAreWritten(text: String, expected: [String]) throws {
        let lines = try TranscriptFile.read(Array(text.utf8)).map { cue in
            [cue.startSeconds.map { String(Int($0)) }, cue.speaker].compactMap { $0 }.joined(separator: " ") + ": "
                + cue.text
        }
        #expect(lines == expected)
    }

    @Test func freeTubesProfilesAreFoldersAndOtherServicesAreNamed() throws {
        let id = "UCaaaaaaaaaaaaaaaaaaaaaA"
        let log = """
            {"_id":"allChannels","name":"All","subscriptions":[{"id":"\(id)","name":"Moths"}]}
            {"_id":"x","name":"Old name","subscriptions":[{"id":"\(id)","name":"Moths"}]}
            {"_id":"x","name":"Nature","subscriptions":[{"id":"\(id)"},{"url":"https://sounds.example/a","name":"Band"}]}
            """
        let list = try #require(try ChannelList.read(ArraySlice(log.utf8)))
        #expect(list.subscriptions.map(\.folders) == [["Nature"]])
        #expect(list.omissions.map(\.description) == ["Band: it is not a channel on YouTube"])
        #expect(throws: FeedError.self) { try FeedDocument(Array(log.utf8.dropLast(9))) }
    }
}
