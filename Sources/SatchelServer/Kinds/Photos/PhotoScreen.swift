import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// A photo and its photographer, whether it is in the library or not.
struct PhotoScreen {
    let item: Item
    let photo: PhotoDetails
    let knownTags: [TagCount]

    var html: HTML {
        let buttons = ItemButtons(item)
        let facts = HTML.facts(
            "\(photo.width) × \(photo.height)", item.date, .text(photo.likes.map { Readable.count($0, "like") }),
            .outsideLink("View on Unsplash", to: item.url.map { Unsplash.credit($0, to: PhotoService.appName) }))
        return """
            <div class="photo \(photo.shapeClass)">\(photo.picture(at: photo.urls.regular, alt: item.title))</div>
            <h1>\(item.title)</h1><p class="by">Photo by \(photo.credit)</p><p class="facts">\(facts)</p>
            <div class="toolbar">\(item.addButton(isPrimary: true))
            <a class="button" href="\(Link("photos", item.guid ?? "", "original"))" target="_blank">\(icon: "download")Download the original</a>
            \(if: item.id != nil, "<span class='actions'>\(buttons.favorite.html(.round))</span>")</div>
            \(if: item.id != nil, Forms.tags(of: item, known: knownTags))
            \(with: item.description, { "<p class='notes' dir='auto'>\($0)</p>" })\(photographer)
            \(if: item.id != nil, "<div class='toolbar'>\(buttons.remove.html())</div>")
            """
    }

    private var photographer: HTML {
        let person = photo.photographer
        let face: HTML? = person.imageURL.map {
            "<img src='\(Link.image($0.absoluteString, size: 160))' width='56' height='56' alt=''>"
        }
        let facts = HTML.facts(
            .text(person.location), .text(person.photoCount.map { Readable.count($0, "photo") }),
            .outsideLink("Portfolio", to: person.portfolioURL?.absoluteString))
        return """
            <section class="card person" aria-label="Photographer">\(face)<div>
            <b>\(HTML.outsideLink(person.name, to: person.profileURL.absoluteString))</b><p class="facts">\(facts)</p>
            \(with: person.bio, { "<p dir='auto'>\($0)</p>" })</div></section>
            """
    }
}
