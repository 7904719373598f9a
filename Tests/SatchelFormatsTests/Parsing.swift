import SatchelBase
import SatchelFormats

func parse(_ bytes: some Sequence<UInt8>, charset: String? = nil) throws -> Feed {
    try FeedDocument(Array(bytes), from: WebAddress("https://me:secret@shows.example/a/feed.xml"), charset: charset)
        .feed()
}

func rss(_ items: String..., channel: String = "<title>Show</title>") -> String {
    let entries = items.enumerated().map { "<item>\($1)<enclosure url='https://cdn.example/\($0).mp3'/></item>" }
    return "<rss><channel>\(channel)\(entries.joined())</channel></rss>"
}

/// The one entry of a feed whose item holds these elements.
func entry(_ elements: String) throws -> Feed.Entry? {
    try parse(rss(elements).utf8).entries.first
}
