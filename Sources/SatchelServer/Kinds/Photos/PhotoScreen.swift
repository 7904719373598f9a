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
            .text(photo.pixels?.replacing("×", with: " × ")), item.date,
            .text(photo.likes.map { t("{count} like", plural: "{count} likes", count: $0) }),
            .outsideLink(t("Source"), to: photo.sourceURL?.absoluteString), service?.sourceLink(to: item.metadata))
        let keepable = item.kept?.canBeKept == true ? item.kept : nil
        let serversCopy = keepable.flatMap { ItemButtons($0).download }
        let original = service.flatMap { $0.offersOriginals ? Link($0.source, item.guid ?? "", "original") : nil }
        let download = original.map { link -> HTML in
            """
            <a class="button" href="\(link)" target="_blank">\(icon: "download")\(t("Download the original"))</a>
            """
        }
        return """
            <div class="photo \(photo.shapeClass)">\(photo.picture(from: item.photoSource ?? "", alt: item.title))\
            \(Self.enlargeButton(source: item.largePhotoSource ?? ""))</div>
            <h1>\(item.title)</h1><p class="by">\(item.metadata.fullPhotoCredit)</p><p class="facts">\(facts)</p>
            <div class="toolbar">\(item.addButton(isPrimary: true))
            \(download)\(keepable.map { DevicePage.keepButton("item:" + $0.id) })
            \(with: buttons, { "<span class='actions'>\($0.favorite.html(.round))</span>" })</div>
            \(keepable?.downloadStatus)
            \(photo.attribution.map(Self.attribution))\(service?.notice)
            \(with: item.kept, { Forms.tags(of: $0, known: knownTags) })
            \(with: item.description, { "<p class='notes' dir='auto'>\($0)</p>" })\(photographer)
            \(with: buttons, { "<div class='toolbar'>\(serversCopy?.html())\($0.remove.html())</div>" })
            """
    }

    /// It covers the picture, so that a tap anywhere opens the viewer.
    static func enlargeButton(source: String) -> HTML {
        """
        <button type="button" class="enlarge needs-script" data-large="\(source)" aria-label="\(t("View full screen"))">\(icon: "expand")</button>
        """
    }

    static func attribution(_ text: String) -> HTML {
        """
        <section class="card attribution" aria-label="\(t("Attribution"))"><p dir="auto" data-copied>\(text)</p>
        <button type="button" class="button needs-script" data-copy>\(t("Copy the attribution"))</button></section>
        """
    }

    /// Nil where the service says no more of them than the credit does.
    private var photographer: HTML? {
        guard let person = photo.photographer, person.username != nil else { return nil }
        let face: HTML? = person.imageURL.map {
            "<img src='\(Link.image($0.absoluteString, size: 160))' width='56' height='56' alt=''>"
        }
        let facts = HTML.facts(
            .text(person.location),
            .text(person.photoCount.map { t("{count} photo", plural: "{count} photos", count: $0) }),
            .outsideLink(t("Portfolio"), to: person.portfolioURL?.absoluteString))
        return """
            <section class="card person" aria-label="\(t("Photographer"))">\(face)<div>
            <b>\(photo.photographerLink)</b><p class="facts">\(facts)</p>
            \(with: person.bio, { "<p dir='auto'>\($0)</p>" })</div></section>
            """
    }
}
