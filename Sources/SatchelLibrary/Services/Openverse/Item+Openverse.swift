import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

extension Item {
    init(_ image: Openverse.Image) {
        self.init(kind: .photo, title: image.title ?? "Untitled")
        creators = image.creator.map { [$0] } ?? []
        url = image.url.absoluteString
        guid = image.id
        mediaURL = image.fileURL.absoluteString
        imageURL = (image.thumbnailURL ?? image.fileURL).absoluteString
        description = image.tags.joined(separator: ", ").nonEmpty
        details = .photo(PhotoDetails(image))
    }
}

extension PhotoDetails {
    fileprivate init(_ image: Openverse.Image) {
        let file = image.fileURL
        let small = image.thumbnailURL ?? file
        self.init(
            width: image.width, height: image.height,
            urls: Sizes(raw: file, full: file, regular: small, small: small, thumb: small),
            photographer: image.creator.map { Photographer(name: $0, profileURL: image.creatorURL) })
        license = image.license.rawValue
        licenseName = image.license.name(version: image.licenseVersion)
        licenseURL = image.licenseURL
        sourceURL = image.sourceURL
        let parts = [image.title, image.creator, licenseName, image.licenseURL?.absoluteString]
        attribution = image.attribution ?? parts.compactMap(\.self).joined(separator: ", ")
    }
}
