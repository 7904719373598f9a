import Foundation
import HTML
import SatchelBase
import SatchelModel

extension AnyItem {
    /// A link to the media, which script turns into a play button. Nil if there is nothing to play.
    var playButton: HTML? {
        let own = id.map { Link.api("items", $0, kept?.fileBytes == nil ? "stream" : "file").text }
        guard metadata.kind.traits.opensIn == .player, let mediaURL = metadata.mediaURL,
            let source = own ?? (WebAddress(mediaURL).isHTTP ? mediaURL : nil)
        else {
            return nil
        }
        let position = kept?.isPlayed == true ? 0 : kept?.positionSeconds ?? 0
        let length = metadata.durationSeconds.map {
            Self.length(seconds: max(Double($0) - position, 0)) + (position > 0 ? " left" : "")
        }
        return """
            <a class="play" role="button" href="\(source)" aria-label="Play \(metadata.title)"\(attribute: "data-play", json: forPlayer)>\
            \(icon: "play")\(icon: "pause")<progress max="\(metadata.durationSeconds ?? 1)" value="\(position)" aria-hidden="true"\
            \(if: position == 0 || metadata.durationSeconds == nil, " hidden")></progress><span>\(kept?.isPlayed == true ? "Played" : length ?? "Play")</span></a>
            """
    }

    /// JSON with enough to start playing at once; the player fetches the rest. An encoder would take a sixth of a list's time.
    private var forPlayer: String {
        var json = #"{"kind":"\#(metadata.kind.rawValue)""#
        func add(_ name: String, _ value: String?) {
            if let value { json += ",\"\(name)\":\(value)" }
        }
        add("id", id?.jsonText)
        add("title", metadata.title.jsonText)
        add("parentTitle", metadata.parentTitle?.jsonText)
        add("imageURL", metadata.imageURL == nil ? nil : forClients.imageURL?.jsonText)
        add("mediaURL", id == nil ? forClients.mediaURL?.jsonText : nil)
        add("mediaType", metadata.mediaType?.jsonText)
        add("durationSeconds", metadata.durationSeconds?.description)
        add("positionSeconds", kept?.positionSeconds?.description)
        add("fileBytes", kept?.fileBytes?.description)
        add("played", kept?.isPlayed == true ? "true" : nil)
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
