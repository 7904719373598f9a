import Foundation
import HTML
import SatchelBase
import SatchelModel

/// A link to the media, which script turns into a play button.
struct PlayButton {
    let source: String
    let title: String
    let label: String
    /// The item, for the player.
    let json: String
    let duration: String
    let position: String
    let showsProgress: Bool

    var html: HTML {
        """
        <a class="play" role="button" href="\(source)" aria-label="\(t("Play {title}", ["title": title]))"\(attribute: "data-play", json: json)>\
        \(icon: "play")\(icon: "pause")<progress max="\(duration)" value="\(position)" aria-hidden="true"\
        \(if: !showsProgress, " hidden")></progress><span>\(label)</span></a>
        """
    }
}

extension AnyItem {
    /// Nil if there is nothing to play.
    var playButton: HTML? {
        let kept = kept
        let metadata = metadata
        let own = id.map { Link.api("items", $0, kept?.fileBytes == nil ? "stream" : "file").text }
        guard metadata.kind.traits.opensIn == .player, metadata.mediaURL != nil || kept?.file != nil,
            let source = own ?? metadata.mediaURL.flatMap({ WebAddress($0).isHTTP ? $0 : nil })
        else {
            return nil
        }
        let position = kept?.isPlayed == true ? 0 : kept?.positionSeconds ?? 0
        let length = metadata.durationSeconds.map { duration in
            let rest = Quantity.length(seconds: max(Double(duration) - position, 0))
            return position > 0 ? t("{length} left", ["length": rest]) : rest
        }
        let label = kept?.isPlayed == true ? t("Played") : length ?? t("Play")
        return PlayButton(
            source: source, title: metadata.title, label: label, json: forPlayer,
            duration: String(metadata.durationSeconds ?? 1), position: String(position),
            showsProgress: position != 0 && metadata.durationSeconds != nil
        ).html
    }

    /// JSON with enough to start playing at once; the player fetches the rest. An encoder would take a sixth of a list's time.
    fileprivate var forPlayer: String {
        let kept = kept
        let metadata = metadata
        var json = #"{"kind":"\#(metadata.kind.rawValue)""#
        func add(_ name: String, _ value: String?) {
            if let value { json += ",\"\(name)\":\(value)" }
        }
        add("id", id?.jsonText)
        add("title", metadata.title.jsonText)
        add("parent", kept?.parent?.jsonText)
        add("parentTitle", metadata.parentTitle?.jsonText)
        add("imageURL", metadata.imageURL == nil && metadata.book == nil ? nil : forClients.imageURL?.jsonText)
        if let parts = metadata.book?.parts {
            add("parts", parts.jsonText)
            add("creators", metadata.creators.jsonText)
        }
        add("mediaURL", id == nil ? forClients.mediaURL?.jsonText : nil)
        add("mediaType", metadata.mediaType?.jsonText)
        add("durationSeconds", metadata.durationSeconds?.description)
        add("positionSeconds", kept?.positionSeconds?.description)
        add("queueRank", kept?.queueRank?.description)
        add("fileBytes", kept?.fileBytes?.description)
        add("pairedWith", kept?.state.pairedWith?.jsonText)
        add("transcriptOrigin", kept?.transcriptOrigin?.rawValue.jsonText)
        add("played", kept?.isPlayed == true ? "true" : nil)
        return json + "}"
    }
}

extension LibraryItem {
    /// The attributes that make a link play this item from a moment, wherever the link is.
    func seeking(to seconds: Double?) -> HTML? {
        guard let seconds, kind.traits.opensIn == .player else { return nil }
        return " data-seek='\(String(seconds))'\(attribute: "data-seek-in", json: AnyItem.kept(self).forPlayer)"
    }
}
