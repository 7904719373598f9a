import Foundation
import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

extension Item {
    /// Services require it wherever a photo shows.
    var photoCredit: HTML? {
        if let license = photo?.licenseLink { return .facts(photo?.photographerLink, license) }
        guard let photographer = photo?.photographerLink else { return nil }
        guard let service = ServiceProfile(of: self)?.homeLink else { return photographer }
        return tHTML("{photographer} on {service}", ["photographer": photographer, "service": service])
    }

    /// The credit on the photo's own page.
    var fullPhotoCredit: HTML? {
        guard photo?.license == nil else { return photoCredit }
        guard let photographer = photo?.photographerLink else { return nil }
        guard let service = ServiceProfile(of: self)?.homeLink else { return photographer }
        return tHTML("Photo by {photographer} on {service}", ["photographer": photographer, "service": service])
    }
}

extension PhotoDetails {
    /// The shapes that `Web/styles/photos.css` knows, as width in hundredths of the height.
    private static let shapes = [56, 67, 75, 80, 100, 125, 133, 150, 178, 240]

    var photographerLink: HTML? {
        photographer.map { HTML.outsideLink($0.name, to: $0.profileURL?.absoluteString) ?? .text($0.name) }
    }

    fileprivate var licenseLink: HTML? {
        licenseName.map { HTML.outsideLink($0, to: licenseURL?.absoluteString) ?? .text($0) }
    }

    /// Some sites do not give a size, and 4 by 3 is the likeliest shape.
    private var size: (width: Int, height: Int) {
        guard let width, let height, width > 0, height > 0 else { return (4, 3) }
        return (width, height)
    }

    /// The nearest shape, as a class, because the content security policy allows no inline style.
    var shapeClass: String {
        let shape = 100 * Double(size.width) / Double(size.height)
        return "shape\(Self.shapes.min { abs(Double($0) - shape) < abs(Double($1) - shape) } ?? 100)"
    }

    /// The image over a patch of its own colour and shape, so that nothing moves when it loads.
    func picture(from source: String, alt: String) -> HTML {
        """
        <svg viewBox="0 0 \(size.width) \(size.height)" preserveAspectRatio="none" aria-hidden="true">\
        <rect width="100%" height="100%" fill="\(color ?? "gray")"/></svg>\
        <img src="\(source)" alt="\(alt)" loading="lazy"><span class="gone">\(t("The image is no longer at its source."))</span>
        """
    }
}

extension AnyItem {
    /// The server's copy of a photo that may be kept, which outlives the one at its source.
    private var ownCopy: String? {
        kept.flatMap { $0.canBeKept && $0.fileBytes != nil ? Link.api("items", $0.id, "file").text : nil }
    }

    /// For the full-screen viewer.
    var largePhotoSource: String? {
        guard let photo = metadata.photo else { return nil }
        guard let original = metadata.mediaURL else { return Link.image(photo.urls.regular.absoluteString, size: 640) }
        return ownCopy ?? Link.api("artwork").with("url", original).text
    }

    /// For its own page.
    var photoSource: String? {
        ownCopy ?? metadata.photo.map { Link.image($0.urls.regular.absoluteString, size: 640) }
    }
}
