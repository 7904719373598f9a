import Foundation

/// What only a photo has.
package struct PhotoDetails: Hashable, Codable, Sendable {
    /// One image in five sizes, from the original down to about 200 pixels.
    package struct Sizes: Hashable, Codable, Sendable {
        package var raw, full, regular, small, thumb: URL

        package init(raw: URL, full: URL, regular: URL, small: URL, thumb: URL) {
            self.raw = raw
            self.full = full
            self.regular = regular
            self.small = small
            self.thumb = thumb
        }
    }

    package struct Photographer: Hashable, Codable, Sendable {
        package var username: String?
        /// The name to credit.
        package var name: String
        package var profileURL: URL?
        package var imageURL: URL?
        package var bio: String?
        package var location: String?
        package var portfolioURL: URL?
        package var photoCount: Int?

        package init(username: String? = nil, name: String, profileURL: URL?) {
            self.username = username
            self.name = name
            self.profileURL = profileURL
        }
    }

    package var width: Int?
    package var height: Int?
    package var color: String?
    package var likes: Int?
    package var urls: Sizes
    package var photographer: Photographer?
    /// The code of an open licence, such as `by-nd`.
    package var license: String?
    /// Such as `CC BY-ND 2.0`.
    package var licenseName: String?
    package var licenseURL: URL?
    /// The line that must go with every copy.
    package var attribution: String?
    /// Its page on the site that published it, if its service only lists it.
    package var sourceURL: URL?
    /// What its service wants back with the report of a download. It is stored, and left out of an item's JSON.
    package var reportQuery: String?

    /// Such as `3000×2000`.
    package var pixels: String? {
        guard let width, let height else { return nil }
        return "\(width)×\(height)"
    }

    package init(width: Int?, height: Int?, urls: Sizes, photographer: Photographer?) {
        self.width = width
        self.height = height
        self.urls = urls
        self.photographer = photographer
    }
}

extension Item {
    package var photo: PhotoDetails? {
        if case .photo(let details) = details { details } else { nil }
    }
}
