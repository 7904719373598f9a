import HTML
import SatchelBase
import SatchelKit
import SatchelModel

/// The pieces that rows, tiles and pages of every kind are made from.
extension Item {
    /// Its page here: in the library, or a preview.
    var link: Link? {
        if let id { return .item(id) }
        if let video { return Link("videos", video.videoID) }
        if kind == .book {
            return url.flatMap { Gutendex.bookID(in: WebAddress($0)) }.map { Link("books", String($0)) }
        }
        if let guid, kind == .photo { return Link("photos", guid) }
        return show?.hasFeed == true ? Link("preview").with("url", url) : nil
    }

    /// A coloured placeholder of the final size, under the image.
    ///
    /// - Parameter size: One of `Artwork.sizes`.
    func artwork(size: Int) -> HTML {
        if kind == .place { return placeArtwork(size: size) }
        let name = kind.isSubscription ? title : parentTitle ?? title
        let hue = name.utf8.reduce(0) { ($0 + Int($1)) % 6 }
        let address = (photo?.urls.thumb.absoluteString ?? imageURL).map(WebAddress.init(_:))
        let hasOwn = address.map { $0.filePath != nil || imageNeedsPassword } ?? (book?.hasCover == true)
        // The cover's id makes a new cover a new address.
        let own = { Link.api("items", $0, "artwork").with("size", String(size)).with("cover", book?.cover).text }
        let source = hasOwn ? id.map(own) : address.flatMap { $0.isHTTP ? Link.image($0.text, size: size) : nil }
        let image: HTML? = source.map { "<img src='\($0)' alt='' loading='lazy'>" }
        return """
            <span class="art hue\(hue)\(if: kind == .video, " wide")\(if: kind == .book, " cover")" data-initial="\(String(name.prefix(kind == .book ? 60 : 1)))" \
            aria-hidden="true">\(image)</span>
            """
    }

    /// Subscribes to, or saves, a result from outside. Empty for a video or photo that is in the library.
    func addButton(isPrimary: Bool = false) -> HTML {
        if id != nil {
            return kind.isSubscription
                ? "<span class='state' title='Subscribed'>\(icon: "check")<span>Subscribed</span></span>" : ""
        }
        guard show?.hasFeed != false, let url else { return "<span class='state'>No public feed</span>" }
        let (label, name, done) =
            kind.isSubscription ? ("Subscribe", "Subscribe to", "Subscribed") : ("Save", "Save", "Saved")
        return """
            <button form="act" class="button\(if: isPrimary, " primary")" formaction="/add" name="url" value="\(url)" \
            aria-label="\(name) \(title)" data-done="\(done)">\(label)</button>
            """
    }

    /// What a show or channel holds.
    var childNoun: String { kind == .channel ? "video" : "episode" }
    var childCount: HTML { .text(show?.episodeCount.map { Readable.count($0, childNoun) }) }
    var clock: HTML { .text(durationSeconds.map(Readable.clock)) }
    var byline: HTML { .text(creators.joined(separator: ", ")) }
    var date: HTML? { published.map { "\(day: $0)" } }

    /// A link to the media, which script turns into a play button. Nil if there is nothing to play.
    var playButton: HTML? {
        let own = id.map { Link.api("items", $0, fileBytes == nil ? "stream" : "file").text }
        guard kind == .episode, let mediaURL, let source = own ?? (WebAddress(mediaURL).isHTTP ? mediaURL : nil) else {
            return nil
        }
        let position = isPlayed ? 0 : positionSeconds ?? 0
        let length = durationSeconds.map {
            Self.length(seconds: max(Double($0) - position, 0)) + (position > 0 ? " left" : "")
        }
        return """
            <a class="play" role="button" href="\(source)" aria-label="Play \(title)"\(attribute: "data-play", json: forPlayer)>\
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

    /// JSON with enough to start playing at once; the player fetches the rest. An encoder would take a sixth of a list's time.
    private var forPlayer: String {
        var json = #"{"kind":"episode""#
        func add(_ name: String, _ value: String?) {
            if let value { json += ",\"\(name)\":\(value)" }
        }
        add("id", id?.jsonText)
        add("title", title.jsonText)
        add("parentTitle", parentTitle?.jsonText)
        add("imageURL", imageURL == nil ? nil : forClients.imageURL?.jsonText)
        add("mediaURL", id == nil ? forClients.mediaURL?.jsonText : nil)
        add("mediaType", mediaType?.jsonText)
        add("durationSeconds", durationSeconds?.description)
        add("positionSeconds", positionSeconds?.description)
        add("fileBytes", fileBytes?.description)
        add("played", isPlayed ? "true" : nil)
        return json + "}"
    }

    /// `Web/text/format.js` writes lengths in the same way.
    private static func length(seconds: Double) -> String {
        let minutes = Int(exactly: (seconds / 60).rounded()) ?? 0
        if seconds < 60 { return "\(Int(seconds)) sec" }
        return minutes < 60
            ? "\(minutes) min" : "\(minutes / 60) hr" + (minutes % 60 == 0 ? "" : " \(minutes % 60) min")
    }
}
