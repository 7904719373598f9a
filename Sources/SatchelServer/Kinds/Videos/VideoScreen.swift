import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A video in YouTube's own player, whether it is in the library or not.
struct VideoScreen {
    private let item: AnyItem
    private let video: VideoDetails
    private let notes: HTML?
    private let knownTags: [TagCount]

    /// Nil unless the item is a video.
    init?(_ item: AnyItem, notes: HTML?, knownTags: [TagCount] = []) {
        guard let video = item.video else { return nil }
        self.item = item
        self.video = video
        self.notes = notes
        self.knownTags = knownTags
    }

    var html: HTML {
        let facts = HTML.facts(item.date, item.videoFacts, .outsideLink(t("Watch on YouTube"), to: item.url))
        return """
            \(player)<h1>\(item.title)</h1><p class="by">\(item.parentLink ?? item.byline)</p><p class="facts">\(facts)</p>
            \(tools)\(with: item.kept, { Forms.tags(of: $0, known: knownTags) })
            \(with: notes, { "<div class='notes' dir='auto'>\($0)</div>" })
            \(with: item.kept, { "<div class='toolbar'>\(ItemButtons($0).remove.html())</div>" })
            """
    }

    /// Without a Referer the player shows error 153.
    private var player: HTML {
        guard video.embeddable != false else {
            return
                "<p class='banner'>\(icon: "alert")<span>\(t("Its owner lets it be watched only on YouTube."))</span></p>"
        }
        // YouTube forbids tracking whoever watches a video that is made for children.
        let followed = video.madeForKids == true ? nil : item.id
        let start = item.resumeSeconds.map { "&start=\($0)" } ?? ""
        let source = YouTube.embedURL(of: video.videoID) + (followed == nil ? "" : "?enablejsapi=1" + start)
        // `data-keep` stops a live update from loading it again with a later start.
        return """
            <iframe class="embed" src="\(source)" title="\(item.title)" data-keep\(attribute: "data-video", followed) \
            referrerpolicy="strict-origin-when-cross-origin" allow="encrypted-media; picture-in-picture; fullscreen"></iframe>
            """
    }

    private var tools: HTML {
        let channel = item.kept?.parent == nil ? video.channelID.flatMap { YouTube.Link.channel($0).feedURL } : nil
        let follow = channel.map { Button(t("Follow the channel"), adds: $0).html() }
        guard let buttons = item.kept.map(ItemButtons.init) else {
            return "<div class='toolbar'>\(item.addButton(isPrimary: true))\(follow)</div>"
        }
        return """
            <div class="toolbar">\(buttons.watchLater.html())\(buttons.played.html())\(follow)\
            <span class="actions">\(buttons.favorite.html(.round))\(ItemList.moreActions(for: buttons.item.id))</span></div>
            """
    }
}
