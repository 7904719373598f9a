import Foundation

extension ApplePodcasts {
    /// A podcast in the directory.
    public struct Show: Identifiable, Hashable, Codable, Sendable {
        /// The number after `id` in its link.
        public let id: Int
        /// Its name.
        public let title: String
        /// Who makes it.
        public let author: String?
        /// Its feed, if it has a public one. It is text, because `URL` escapes some publishers' addresses twice.
        public let feedURL: String?
        /// Its page at Apple.
        public let storeURL: URL
        /// Its cover, usually 600 pixels square.
        public let artworkURL: URL?
        /// Its main category.
        public let genre: String?
        /// How many episodes Apple knows of.
        public let episodeCount: Int?
        /// When its newest episode came out.
        public let lastPublished: Date?
    }
}
