import HTML
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A video in YouTube's own player, whether it is in the library or not.
struct VideoScreen {
    let item: Item
    let video: VideoDetails
    let notes: HTML?
    let knownTags: [TagCount]

    var html: HTML {
        let parent: HTML? = item.parent.map { "<a href='\(Link.item($0))'>\(item.parentTitle)</a>" }
        let facts = HTML.facts(item.date, item.clock, .outsideLink("Watch on YouTube", to: item.url))
        return """
            \(player)<h1>\(item.title)</h1><p class="by">\(parent ?? item.byline)</p><p class="facts">\(facts)</p>
            \(tools)\(if: item.id != nil, Forms.tags(of: item, known: knownTags))
            \(with: notes, { "<div class='notes' dir='auto'>\($0)</div>" })
            \(if: item.id != nil, "<div class='toolbar'>\(ItemButtons(item).remove.html())</div>")
            """
    }

    /// Without a Referer the player shows error 153.
    private var player: HTML {
        guard video.embeddable != false else {
            return "<p class='banner'>\(icon: "alert")<span>Its owner lets it be watched only on YouTube.</span></p>"
        }
        return """
            <iframe class="embed" src="\(YouTube.embedURL(of: video.videoID))" title="\(item.title)" \
            referrerpolicy="strict-origin-when-cross-origin" allow="encrypted-media; picture-in-picture; fullscreen"></iframe>
            """
    }

    private var tools: HTML {
        let buttons = ItemButtons(item)
        let channel = item.parent == nil ? video.channelID.flatMap { YouTube.Link.channel($0).feedURL } : nil
        let follow = channel.map { Button("Follow the channel", adds: $0).html() }
        guard item.id != nil else { return "<div class='toolbar'>\(item.addButton(isPrimary: true))\(follow)</div>" }
        return """
            <div class="toolbar">\(buttons.played.html())\(follow)<span class="actions">\(buttons.favorite.html(.round))</span></div>
            """
    }
}
