import Foundation
import SatchelKit
import SatchelModel

extension Item {
    private static let titleLength = 100

    init(_ photo: Unsplash.Photo) {
        let caption = Self.caption(of: photo)
        let line = caption?.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        let title = line.map { $0.prefix(1).uppercased() + $0.dropFirst() }
        self.init(kind: .photo, title: title ?? "Photo by \(photo.photographer.name)")
        creators = [photo.photographer.name]
        url = Unsplash.pageURL(of: photo.id)
        guid = photo.id
        imageURL = photo.urls.regular.absoluteString
        published = photo.created
        description = [photo.description, photo.altDescription].compactMap(\.self).first { $0 != caption }
        details = .photo(PhotoDetails(photo))
    }

    /// A description may be an essay, and is often missing.
    private static func caption(of photo: Unsplash.Photo) -> String? {
        if let description = photo.description, description.count <= titleLength { return description }
        return photo.altDescription ?? photo.description.map { $0.prefix(titleLength) + "…" }
    }
}

extension PhotoDetails {
    fileprivate init(_ photo: Unsplash.Photo) {
        let urls = photo.urls
        let sizes = Sizes(raw: urls.raw, full: urls.full, regular: urls.regular, small: urls.small, thumb: urls.thumb)
        self.init(width: photo.width, height: photo.height, urls: sizes, photographer: Photographer(photo.photographer))
        color = photo.color
        likes = photo.likes
        reportQuery = photo.reportQuery
    }
}

extension PhotoDetails.Photographer {
    fileprivate init(_ person: Unsplash.Photographer) {
        self.init(username: person.username, name: person.name, profileURL: person.profileURL)
        imageURL = person.imageURL
        bio = person.bio
        location = person.location
        portfolioURL = person.portfolioURL
        photoCount = person.photoCount
    }
}
