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

    static func excerpt(of text: String) -> String { String(text.prefix(excerptLength)) }

    var artwork: HTML { item.artwork(size: 160) }

    var title: HTML {
        guard let link = item.link else { return "<span class='title'>\(item.title)</span>" }
        return "<a class='title' href='\(link)'\(if: !item.kind.isSubscription, " data-detail")>\(item.title)</a>"
    }

    var star: HTML {
        "\(if: item.tags.contains(.favorite), "<span class='star' title='\(t("Favorite"))'>\(icon: "star-filled")</span>")"
    }

    /// - Parameters:
    ///   - source: Who or what it is from.
    ///   - caption: Stands where there is no play button.
    func standard(source: String?, caption: HTML?) -> HTML {
        let facts = HTML.facts(item.date, .text(namesParent ? source : nil), item.tagList)
        return """
            \(artwork)<div><p class="facts">\(star)\(facts)</p>\(title)
            \(with: item.description, { "<p class='facts'>\(Self.excerpt(of: $0))</p>" })
            \(item.kept?.passageLink)\(item.kept?.downloadStatus)<div class="controls">\(item.playButton ?? "<small>\(caption)</small>")\(buttons)</div></div>
            """
    }
}
