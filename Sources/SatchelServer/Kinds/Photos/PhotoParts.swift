import Foundation
import HTML
import SatchelLibrary
import SatchelModel

extension Item {
    /// Services require it wherever a photo shows.
    var photoCredit: HTML? {
        guard let photographer = photo?.photographerLink else { return nil }
        guard let service = ServiceProfile(of: self)?.homeLink else { return photographer }
        return tHTML("{photographer} on {service}", ["photographer": photographer, "service": service])
    }

    /// The credit on the photo's own page.
    var fullPhotoCredit: HTML? {
        guard let photographer = photo?.photographerLink else { return nil }
        guard let service = ServiceProfile(of: self)?.homeLink else { return photographer }
        return tHTML("Photo by {photographer} on {service}", ["photographer": photographer, "service": service])
    }
}

extension PhotoDetails {
    /// The shapes that `Web/styles/photos.css` knows, as width in hundredths of the height.
    private static let shapes = [56, 67, 75, 80, 100, 125, 133, 150, 178, 240]

    fileprivate var photographerLink: HTML {
        "\(HTML.outsideLink(photographer.name, to: photographer.profileURL.absoluteString))"
    }

    /// The nearest shape, as a class, because the content security policy allows no inline style.
    var shapeClass: String {
        let shape = 100 * Double(width) / max(Double(height), 1)
        return "shape\(Self.shapes.min { abs(Double($0) - shape) < abs(Double($1) - shape) } ?? 100)"
    }

    /// The image over a patch of its own colour and shape, so that nothing moves when it loads.
    func picture(at url: URL, alt: String) -> HTML {
        """
        <svg viewBox="0 0 \(max(width, 1)) \(max(height, 1))" preserveAspectRatio="none" aria-hidden="true">\
        <rect width="100%" height="100%" fill="\(color ?? "gray")"/></svg>\
        <img src="\(Link.image(url.absoluteString, size: 640))" alt="\(alt)" loading="lazy">
        """
    }
}
