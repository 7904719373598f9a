import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// A photo and its photographer, whether it is in the library or not.
struct PhotoScreen {
    private let item: AnyItem
    private let photo: PhotoDetails
    private let knownTags: [TagCount]

    /// Nil unless the item is a photo.
    init?(_ item: AnyItem, knownTags: [TagCount] = []) {
        guard let photo = item.photo else { return nil }
        self.item = item
        self.photo = photo
        self.knownTags = knownTags
    }

    var html: HTML {
        let buttons = item.kept.map(ItemButtons.init)
        let service = ServiceProfile(of: item.metadata)
        let facts = HTML.facts(
            "\(photo.width) × \(photo.height)", item.date,
            .text(photo.likes.map { t("{count} like", plural: "{count} likes", count: $0) }),
            service?.sourceLink(to: item.metadata))
        let original = service.flatMap { $0.offersOriginals ? Link($0.source, item.guid ?? "", "original") : nil }
        let download = original.map { link -> HTML in
            """
            <a class="button" href="\(link)" target="_blank">\(icon: "download")\(t("Download the original"))</a>
            """
        }
        return """
            <div class="photo \(photo.shapeClass)">\(photo.picture(at: photo.urls.regular, alt: item.title))</div>
            <h1>\(item.title)</h1><p class="by">\(item.metadata.fullPhotoCredit)</p><p class="facts">\(facts)</p>
            <div class="toolbar">\(item.addButton(isPrimary: true))
            \(download)
            \(with: buttons, { "<span class='actions'>\($0.favorite.html(.round))</span>" })</div>
            \(with: item.kept, { Forms.tags(of: $0, known: knownTags) })
            \(with: item.description, { "<p class='notes' dir='auto'>\($0)</p>" })\(photographer)
            \(with: buttons, { "<div class='toolbar'>\($0.remove.html())</div>" })
            """
    }

    private var photographer: HTML {
        let person = photo.photographer
        let face: HTML? = person.imageURL.map {
            "<img src='\(Link.image($0.absoluteString, size: 160))' width='56' height='56' alt=''>"
        }
        let facts = HTML.facts(
            .text(person.location),
            .text(person.photoCount.map { t("{count} photo", plural: "{count} photos", count: $0) }),
            .outsideLink(t("Portfolio"), to: person.portfolioURL?.absoluteString))
        return """
            <section class="card person" aria-label="\(t("Photographer"))">\(face)<div>
            <b>\(HTML.outsideLink(person.name, to: person.profileURL.absoluteString))</b><p class="facts">\(facts)</p>
            \(with: person.bio, { "<p dir='auto'>\($0)</p>" })</div></section>
            """
    }
}
