import Foundation
import HTML
import SatchelBase
import SatchelModel

// The pieces that rows, tiles and pages of every kind are made from.

extension Item {
    /// How many items a show or channel holds.
    var childCount: HTML { .text(show?.episodeCount.flatMap { kind.traits.childKind?.counted($0).translated }) }
    var clock: HTML { .text(durationSeconds.map(Readable.clock)) }
    var byline: HTML { .text(creators.joined(separator: ", ")) }
    var date: HTML? { published.map { "\(day: $0)" } }
    /// Its show or channel, or else who made it.
    var source: String? { parentTitle ?? creators.first }
}

extension AnyItem {
    /// Its page here: in the library, or a preview.
    var link: Link? { kept?.link ?? metadata.kind.view.previewLink(to: metadata) }
    var parentLink: HTML? { kept?.parent.map { "<a href='\(Link.item($0))'>\(metadata.parentTitle)</a>" } }
    /// Without Favorite, which is shown as a star.
    var tagList: HTML { .text(tags.filter { $0 != .favorite }.map(\.name).joined(separator: ", ")) }

    /// - Parameter size: One of `Artwork.sizes`.
    func artwork(size: Int) -> HTML { metadata.kind.view.artwork(of: self, size: size) }

    /// - Parameter url: An image to show in place of the item's own.
    func placeholderAndImage(size: Int, url: String? = nil) -> HTML {
        let placeholder = metadata.kind.view.placeholder
        let name = metadata.parentTitle ?? metadata.title
        let hue = name.utf8.reduce(0) { ($0 + Int($1)) % 6 }
        return placeholder.html(
            hue: String(hue), initial: String(name.prefix(placeholder.letterCount)),
            image: imageSource(url ?? metadata.imageURL, size: size).map(ArtworkPlaceholder.image))
    }

    private func imageSource(_ url: String?, size: Int) -> String? {
        // The cover's id makes a new cover a new address.
        let own = { (item: LibraryItem) in
            Link.api("items", item.id, "artwork").with("size", String(size)).with("cover", item.cover).text
        }
        guard let address = url.map(WebAddress.init(_:)) else {
            return metadata.book?.hasCover == true ? kept.map(own) : nil
        }
        if address.filePath != nil || metadata.imageNeedsPassword { return kept.map(own) }
        return address.isHTTP ? Link.image(address.text, size: size) : nil
    }

    /// Subscribes to, or saves, a result from outside. For one that is kept it says so if it is a subscription.
    func addButton(isPrimary: Bool = false) -> HTML {
        guard let labels = metadata.kind.view.addLabels(for: metadata.title) else { return "" }
        if kept != nil {
            let state: HTML =
                "<span class='state' title='\(labels.done)'>\(icon: "check")<span>\(labels.done)</span></span>"
            return metadata.kind.isSubscription ? state : ""
        }
        guard metadata.show?.hasFeed != false, let url = metadata.url else {
            return "<span class='state'>\(t("No public feed"))</span>"
        }
        return """
            <button form="act" class="button\(if: isPrimary, " primary")" formaction="/add" name="url" value="\(url)" \
            aria-label="\(labels.spoken)" data-done="\(labels.done)">\(labels.button)</button>
            """
    }
}

extension LibraryItem {
    var link: Link { .item(id) }

    func artwork(size: Int) -> HTML { AnyItem.kept(self).artwork(size: size) }

    /// How its download stands. Script keeps the figures current.
    var downloadStatus: HTML? {
        guard let download else { return nil }
        if download.state == .failed {
            return "<p class='error'>\(download.error?.asSentence ?? t("The download failed."))</p>"
        }
        let amount = download.receivedBytes.map { received in
            guard let total = download.totalBytes else { return Quantity.bytes(received) }
            return t("{received} of {total}", ["received": Quantity.bytes(received), "total": Quantity.bytes(total)])
        }
        let state = download.state == .paused ? t("Paused") : amount == nil ? t("Waiting") : nil
        let text = HTML.facts(.text(state), .text(amount))
        return """
            <p class="transfer"><progress max="\(download.totalBytes ?? 1)" value="\(download.totalBytes == nil ? 0 : download.receivedBytes ?? 0)" \
            aria-label="\(t("Download", context: "noun"))"></progress><span>\(text)</span></p>
            \(with: download.error, { "<p class='error'>\(t("{reason} It will be tried again.", ["reason": $0.asSentence]))</p>" })
            """
    }
}

extension Tag {
    /// What is shown. Favorite is one tag in every language, so links and changes carry `name`.
    var label: String { self == .favorite ? t("Favorite") : name }
}
