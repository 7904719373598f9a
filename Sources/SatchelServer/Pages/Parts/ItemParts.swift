import HTML
import SatchelKit

/// The pieces that rows, tiles and pages of every kind are made from.
extension Item {
    /// Its page here: in the library, or a preview of a feed.
    var link: Link? {
        if let id { return .item(id) }
        return show?.hasFeed == true ? Link("preview").with("url", url) : nil
    }

    /// A coloured placeholder of the final size, under the image.
    ///
    /// - Parameter size: One of `Artwork.sizes`.
    func artwork(size: Int) -> HTML {
        let name = kind.isSubscription ? title : parentTitle ?? title
        let hue = name.utf8.reduce(0) { ($0 + Int($1)) % 6 }
        // By address, so that the browser keeps one copy for all the episodes that share an image.
        let source = imageURL.flatMap { url -> Link? in
            if WebAddress(url).isHTTP { return Link.api("artwork").with("url", url) }
            return WebAddress(url).filePath == nil ? nil : id.map { Link.api("items", $0, "artwork") }
        }
        let image: HTML? = source.map { "<img src='\($0.with("size", String(size)))' alt='' loading='lazy'>" }
        return "<span class='art hue\(hue)' data-initial='\(String(name.prefix(1)))' aria-hidden='true'>\(image)</span>"
    }

    var byline: HTML { .text(creators.joined(separator: ", ")) }
    var date: HTML? { published.map { "\(day: $0)" } }

    /// A link to the media, which script turns into a play button. Nil if there is nothing to play.
    var playButton: HTML? {
        let own = id.map { Link.api("items", $0, fileBytes == nil ? "stream" : "file").text }
        guard let mediaURL, let source = own ?? (WebAddress(mediaURL).isHTTP ? mediaURL : nil) else { return nil }
        let position = isPlayed ? 0 : positionSeconds ?? 0
        let length = durationSeconds.map {
            Self.length(seconds: max(Double($0) - position, 0)) + (position > 0 ? " left" : "")
        }
        return """
            <a class="play" role="button" href="\(source)" aria-label="Play \(title)" data-play="\(forPlayer.jsonText)">\
            \(icon: "play")\(icon: "pause")<progress max="\(durationSeconds ?? 1)" value="\(position)" aria-hidden="true"\
            \(if: position == 0 || durationSeconds == nil, " hidden")></progress><span>\(isPlayed ? "Played" : length ?? "Play")</span></a>
            """
    }

    /// How its download stands. Script keeps the figures current.
    var downloadStatus: HTML? {
        guard let download else { return nil }
        if download.state == .failed {
            return "<p class='error'>\((download.error ?? "the download failed").asSentence)</p>"
        }
        let amount = download.receivedBytes.map { received in
            Readable.bytes(received) + (download.totalBytes.map { " of " + Readable.bytes($0) } ?? "")
        }
        let text: HTML = .facts(download.state == .paused ? "Paused" : amount == nil ? "Waiting" : nil, .text(amount))
        return """
            <p class="transfer"><progress max="\(download.totalBytes ?? 1)" value="\(download.totalBytes == nil ? 0 : download.receivedBytes ?? 0)" \
            aria-label="Download"></progress><span>\(text)</span></p>
            \(with: download.error, { "<p class='error'>\($0.asSentence) It will be tried again.</p>" })
            """
    }

    /// Enough to start playing at once; the player fetches the rest.
    private var forPlayer: Item {
        var item = Item(kind: kind, title: title)
        (item.id, item.parentTitle, item.imageURL, item.mediaType) = (id, parentTitle, imageURL, mediaType)
        (item.durationSeconds, item.positionSeconds, item.isPlayed) = (durationSeconds, positionSeconds, isPlayed)
        (item.fileBytes, item.mediaURL) = (fileBytes, id == nil ? mediaURL : nil)
        return item.forClients
    }

    /// `Web/format.js` writes lengths in the same way.
    private static func length(seconds: Double) -> String {
        let minutes = Int(exactly: (seconds / 60).rounded()) ?? 0
        if seconds < 60 { return "\(Int(seconds)) sec" }
        return minutes < 60
            ? "\(minutes) min" : "\(minutes / 60) hr" + (minutes % 60 == 0 ? "" : " \(minutes % 60) min")
    }
}
