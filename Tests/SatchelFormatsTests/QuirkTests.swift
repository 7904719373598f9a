import Foundation
import SatchelBase
import SatchelFormats
import TestSupport
import Testing

/// Each file in Quirks has one reported fault, and the expected result beside it.
struct QuirkTests {
    struct Expected: Decodable {
        struct Episode: Decodable, Equatable {
            var guid, title, enclosureURL, published: String?
            var durationSeconds: Int?
        }
        let title: String?
        let sample: [Episode]?
        let feedURLs: [String]?
    }

    static let folder = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Quirks").path
    static func names() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder).filter { !$0.hasSuffix(".json") }
    }

    @Test(arguments: try names())
    func readsAsExpected(name: String) throws {
        let json = try contents(ofFile: "\(Self.folder)/\(name.prefix { $0 != "." }).expected.json")
        let expected = try JSONDecoder().decode(Expected.self, from: Data(json))
        let document = try FeedDocument(contents(ofFile: "\(Self.folder)/\(name)"))
        if case .subscriptions(let list) = document {
            return #expect(list.subscriptions.map(\.feedURL).sorted() == expected.feedURLs)
        }
        let feed = try document.feed()
        let episodes = feed.entries.map(\.item).map {
            Expected.Episode(
                guid: $0.guid, title: $0.title, enclosureURL: $0.mediaURL, published: $0.published?.formatted(.iso8601),
                durationSeconds: $0.durationSeconds)
        }
        #expect(feed.item.title == expected.title)
        #expect(episodes == expected.sample)
    }

    @Test(arguments: try names())
    func cutAnywhereIsAnErrorNeverAShorterFeed(name: String) throws {
        let bytes = try contents(ofFile: "\(Self.folder)/\(name)")
        let end = try #require(bytes.lastIndex(of: UInt8(ascii: ">")))
        for length in Array(stride(from: 0, to: end, by: 23)) + [end] {
            #expect(throws: FeedError.self) { try FeedDocument(Array(bytes.prefix(length))) }
        }
    }

    @Test(arguments: try names())
    func anyDamageIsRepairedOrCalledCutOff(name: String) throws {
        let bytes = try contents(ofFile: "\(Self.folder)/\(name)")
        let scraps = [
            "<", ">", "&", "\"", "'", "</item>", "<br>", "<a:b:c x:=1>", "]]>", "<![CDATA[", "&#0;", "&#xD800;",
            "\u{FFFF}", "\0", "/", "=",
        ]
        var random = SeededRandom(seed: 5)
        for _ in 1...40 {
            var damaged = bytes
            for _ in 1...3 {
                let start = random.number(200...damaged.count - 30)
                damaged.replaceSubrange(start..<start + random.number(0...8), with: random.pick(scraps).utf8)
            }
            do {
                _ = try FeedDocument(damaged)
            } catch {
                #expect(
                    error == .cutOff || error == .otherXML(root: "rss"),
                    "\(String(decoding: damaged, as: UTF8.self))")
            }
        }
    }
}
