import Foundation
import SatchelBase

extension Unsplash {
    /// A photo.
    public struct Photo: Identifiable, Hashable, Codable, Sendable {
        /// Eleven characters.
        public let id: String
        /// What the photographer wrote about it.
        public let description: String?
        /// What it shows, for those who cannot see it.
        public let altDescription: String?
        /// Of the original, in pixels.
        public let width: Int
        /// Of the original, in pixels.
        public let height: Int
        /// Its main colour, as `#5E7285`, to show until it has loaded.
        public let color: String?
        /// A BlurHash, to show until it has loaded.
        public let blurHash: String?
        /// When it was uploaded.
        public let created: Date?
        /// How many people like it.
        public let likes: Int?
        /// The image in each size.
        public let urls: ImageURLs
        /// Its page, with the parameters that Unsplash wants in a credit.
        public internal(set) var pageURL: URL
        /// Who took it.
        public internal(set) var photographer: Photographer

        /// Tells Unsplash which request found the photo.
        package let reportQuery: String?

        func credited(to appName: String) -> Photo {
            var photo = self
            photo.pageURL = URL(wellFormed: Unsplash.credit(pageURL.absoluteString, to: appName))
            photo.photographer.profileURL = URL(
                wellFormed: Unsplash.credit(photographer.profileURL.absoluteString, to: appName))
            return photo
        }
    }

    /// One image in five sizes. Show them from these addresses, and keep no copy.
    public struct ImageURLs: Hashable, Codable, Sendable {
        /// Unprocessed. Parameters such as `w=600` can be added to it.
        public let raw: URL
        /// A JPEG of the full size.
        public let full: URL
        /// 1,080 pixels wide.
        public let regular: URL
        /// 400 pixels wide.
        public let small: URL
        /// 200 pixels wide.
        public let thumb: URL
    }

    /// Who took a photo.
    public struct Photographer: Hashable, Codable, Sendable {
        /// Their name on Unsplash, without the `@`.
        public let username: String
        /// The name to credit.
        public let name: String
        /// Their page, with the parameters that Unsplash wants in a credit.
        public internal(set) var profileURL: URL
        /// Their picture.
        public let imageURL: URL?
        /// What they say about themselves.
        public let bio: String?
        /// Where they live.
        public let location: String?
        /// Their own site.
        public let portfolioURL: URL?
        /// How many photos they have on Unsplash.
        public let photoCount: Int?
    }

    package static func pageURL(of id: String) -> String { "https://unsplash.com/photos/" + id.escapedForURL }

    /// - Parameter url: It must have no query.
    package static func credit(_ url: String, to appName: String) -> String {
        url + "?" + WebAddress.query([("utm_source", appName), ("utm_medium", "referral")])
    }
}
