import SatchelBase
import SatchelFormats
import SatchelModel
import Testing

struct FormatTests {
    @Test func readsWhatAPlayerNeedsWhateverThePrefixes() throws {
        let text = """
            <rss xmlns="http://backend.userland.com/rss2" xmlns:i="http://www.iTunes.com/DTDs/Podcast-1.0.dtd"
                 xmlns:p="https://github.com/Podcastindex-org/podcast-namespace" xmlns:c="http://podlove.org/simple-chapters"><channel>
            <title>Moths</title><i:author>Ada</i:author><i:image href="/art.png"/><i:new-feed-url> https://new.example/ </i:new-feed-url>
            <atom:link rel="next" href="?page=2"/><link>https://shows.example/</link>
            <item><title>One</title><enclosure url="1.mp3?a=1&amp;b=2" type="Audio/MPEG"/><i:season>2</i:season><i:episode>7</i:episode>
              <description>Short</description><content:encoded><![CDATA[<p>Long</p>]]></content:encoded>
              <p:chapters url="1.json"/><p:transcript url="1.vtt" type="text/vtt"/>
              <c:chapters><c:chapter start="00:01:02.5" title="Wings"/><c:chapter start="x"/></c:chapters></item>
            <p:liveItem><enclosure url="live.mp3"/></p:liveItem><extra><item><enclosure url="nested.mp3"/></item></extra>
            </channel></rss>
            """
        let feed = try parse(text.utf8)
        #expect((feed.item.creators, feed.item.imageURL) == (["Ada"], "https://shows.example/art.png"))
        #expect((feed.newURL, feed.nextPageURL) == ("https://new.example/", "https://shows.example/a/feed.xml?page=2"))
        #expect(feed.entries.map(\.item.mediaURL) == ["https://shows.example/a/1.mp3?a=1&b=2"])
        #expect(feed.entries.first?.notes == "<p>Long</p>")
        let episode = try #require(feed.entries.first?.item.episode)
        #expect((episode.season, episode.number, episode.chaptersURL) == (2, 7, "https://shows.example/a/1.json"))
        #expect(episode.chapters == [Chapter(startSeconds: 62.5, title: "Wings")])
        #expect(episode.transcripts == [Transcript(url: "https://shows.example/a/1.vtt", type: "text/vtt")])
    }

    @Test func readsAtom() throws {
        let text = """
            <a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="https://cdn.example/"><a:title type="html">A &lt;i>B&lt;/i></a:title>
            <a:entry xml:base="2024/"><a:id>e1</a:id><a:title>One</a:title><a:updated>2024-03-05T11:00:00.9+01:00</a:updated>
              <a:author><a:name>Ada</a:name></a:author><a:link href="page"/><a:link rel="enclosure" href="1.m4a"/>
              <a:content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">1 &lt; <b>2</b></div></a:content></a:entry>
            <a:entry><a:title>Only words</a:title></a:entry></a:feed>
            """
        let feed = try parse(text.utf8)
        let item = try #require(feed.entries.first?.item)
        #expect((feed.item.title, feed.entries.count, item.guid, item.creators) == ("A B", 1, "e1", ["Ada"]))
        #expect((item.url, item.mediaURL) == ("https://cdn.example/2024/page", "https://cdn.example/2024/1.m4a"))
        #expect(item.published?.formatted(.iso8601) == "2024-03-05T10:00:00Z")
        #expect(feed.entries.first?.notes == "<div>1 &lt; <b>2</b></div>")
    }

    @Test func readsAYouTubeChannel() throws {
        let text = """
            <feed xmlns="http://www.w3.org/2005/Atom"><yt:channelId>abc</yt:channelId><title>Moths</title>
            <entry><id>yt:video:v1</id><yt:videoId>v1</yt:videoId><title>One</title><media:group>
              <media:content url="https://www.youtube.com/v/v1" type="application/x-shockwave-flash"/>
              <media:thumbnail url="https://i.example/1.jpg"/><media:description>a &lt; b</media:description></media:group></entry></feed>
            """
        let feed = try parse(text.utf8)
        let video = try #require(feed.entries.first)
        #expect((feed.item.kind, video.item.kind, video.item.mediaURL) == (.channel, .video, nil))
        #expect(
            (video.item.url, video.item.imageURL, video.notes) == (
                "https://www.youtube.com/watch?v=v1", "https://i.example/1.jpg", "a &lt; b"
            ))
    }

    @Test func readsJSONFeedAndSkipsABadItem() throws {
        let text = """
            {"title": "Moths", "authors": [{"name": "Ada"}], "next_url": "2.json", "items": [7, {"id": 1, "title": "No media"},
             {"id": 2, "content_text": "First words\\nMore", "date_published": "2024-03-05T10:00:00Z", "attachments": [
              {"url": "a.png", "mime_type": "image/png"}, {"url": "a b.mp3", "duration_in_seconds": 61.9, "size_in_bytes": "9"}]}]}
            """
        let feed = try parse(text.utf8)
        let item = try #require(feed.entries.first?.item)
        #expect(
            (feed.item.creators, feed.nextPageURL, feed.entries.count) == (["Ada"], "https://shows.example/a/2.json", 1)
        )
        #expect(
            (item.guid, item.title, item.durationSeconds, item.mediaURL) == (
                "2", "First words", 61, "https://shows.example/a/a%20b.mp3"
            ))
    }

    @Test(arguments: [
        ("get?id=1", "audio/x-m4a", true), ("get", "application/ogg", true), ("a.MP3?x=y.png", "", true),
        ("a.ogg", "application/octet-stream", true),
        ("a.mp3", "image/jpeg", false), ("a.pdf", "application/octet-stream", false), ("a.mp3/page", "", false),
        (" ", "audio/mpeg", false),
    ])
    func mediaIsKnownByTypeElseByExtension(url: String, type: String, isMedia: Bool) throws {
        #expect(
            try parse("<rss><channel><item><enclosure url='\(url)' type='\(type)'/></item></channel></rss>".utf8)
                .entries.isEmpty != isMedia)
    }

    @Test(arguments: [
        ("90", 90), ("100:100", 6100), ("1:2:3.9", 3723), ("0", nil), ("-5", nil), ("1:2:3:4", 3723),
        ("1:2:3:4:5", nil), ("1::2", nil),
        ("1e3", nil), ("nan", nil),
        ("99999999999999999999:00", nil),
    ])
    func durations(text: String, seconds: Int?) throws {
        #expect(try #require(try entry("<itunes:duration>\(text)</itunes:duration>")).item.durationSeconds == seconds)
    }

    @Test func aPageAdvertisesItsFeeds() throws {
        let page = """
            <!DOCTYPE html><html><head><base href="/site/"><script>"<link type=application/rss+xml href=no>"</script>
            <link rel=alternate type="application/rss+xml" href="/comments/feed"><link rel=stylesheet href=a.css>
            <LINK HREF='rss?a=1&amp;b=2' REL=alternate TYPE='Application/RSS+XML'><link type="application/atom+xml" href="file:///etc/passwd">
            """
        guard case .webPage(let urls) = try FeedDocument(Array(page.utf8), from: WebAddress("https://a.example/x"))
        else {
            return #expect(Bool(false), "not read as a page")
        }
        #expect(urls == ["https://a.example/site/rss?a=1&b=2", "https://a.example/comments/feed"])
    }

    @Test func htmlAsPlainText() {
        #expect(
            HTMLText.plainText(of: "<p>un<b>broken</b> &amp; 1 < 2</p>\n\n<style>p{}</style><ul><li>a<li>b</ul>")
                == "unbroken & 1 < 2\n\na\nb")
    }
}
