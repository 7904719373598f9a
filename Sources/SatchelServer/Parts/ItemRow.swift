import HTML
import SatchelBase
import SatchelModel

/// The pieces from which a kind's view makes an item's row.
struct ItemRow {
    private static let excerptLength = 200

    let item: AnyItem
    /// Off in a list under the item's own show.
    let namesParent: Bool
    let buttons: HTML
    /// For an item that has no page of its own kind.
    var link: Link?

    static func excerpt(of text: String) -> String { String(text.prefix(excerptLength)) }

    var artwork: HTML { item.artwork(size: 160) }

    var title: HTML {
        guard let link = link ?? item.link else { return "<span class='title'>\(item.title)</span>" }
        return Self.title(item.title, link: link, opensBeside: !item.kind.isSubscription)
    }

    /// - Parameter opensBeside: Whether a wide screen shows the item beside the list.
    static func title(_ text: String, link: Link, opensBeside: Bool) -> HTML {
        "<a class='title' href='\(link)'\(if: opensBeside, " data-detail")>\(text)</a>"
    }

    var star: HTML {
        "\(if: item.tags.contains(.favorite), "<span class='star' title='\(t("Favorite"))'>\(icon: "star-filled")</span>")"
    }

    /// - Parameters:
    ///   - source: Who or what it is from.
    ///   - caption: Stands where there is no play button.
    ///   - note: A line of its own, under the title.
    func standard(source: String?, caption: @autoclosure () -> HTML?, note: HTML? = nil, hasArtwork: Bool = true)
        -> HTML
    {
        let kept = item.kept
        let metadata = item.metadata
        let number = namesParent ? nil : metadata.episode?.number.map { t("Episode {number}", ["number": $0]) }
        let facts = HTML.facts(.text(number), metadata.date, .text(namesParent ? source : nil), item.tagList)
        let details: HTML = """
            \(with: note, { "<p class='facts'>\($0)</p>" })\(with: metadata.description, { "<p class='facts'>\(Self.excerpt(of: $0))</p>" })
            \(kept?.passageLink)\(kept?.downloadStatus)
            """
        return Self.layout(
            artwork: hasArtwork ? artwork : "", facts: "\(star)\(facts)", title: title, details: details,
            opener: item.playButton ?? Self.caption(caption()), buttons: buttons)
    }

    static func caption(_ content: HTML?) -> HTML { "<small>\(content)</small>" }

    static func layout(artwork: HTML, facts: HTML, title: HTML, details: HTML?, opener: HTML, buttons: HTML) -> HTML {
        """
        \(artwork)<div><p class="facts">\(facts)</p>\(title)
        \(details)<div class="controls">\(opener)\(buttons)</div></div>
        """
    }
}
