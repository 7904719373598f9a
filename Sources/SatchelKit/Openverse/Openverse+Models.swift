import Foundation
import SatchelBase

extension Openverse {
    /// A licence, by Openverse's code for it. Openverse has more than are named here.
    public struct License: RawRepresentable, Hashable, Codable, Sendable {
        /// Its owner has given up all rights.
        public static let cc0 = License(rawValue: "cc0")
        /// It is marked as being in the public domain.
        public static let publicDomain = License(rawValue: "pdm")
        /// Attribution.
        public static let by = License(rawValue: "by")
        /// Attribution, share alike.
        public static let bySA = License(rawValue: "by-sa")
        /// Attribution, no derivatives.
        public static let byND = License(rawValue: "by-nd")
        /// Attribution, non-commercial.
        public static let byNC = License(rawValue: "by-nc")
        /// Attribution, non-commercial, share alike.
        public static let byNCSA = License(rawValue: "by-nc-sa")
        /// Attribution, non-commercial, no derivatives.
        public static let byNCND = License(rawValue: "by-nc-nd")

        /// Such as `by-nd`.
        public let rawValue: String

        /// Makes a licence from its code.
        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Such as `CC BY-ND 2.0`.
        package func name(version: String? = nil) -> String {
            let name =
                switch self {
                case .cc0: "CC0"
                case .publicDomain: "Public Domain Mark"
                default: "CC " + rawValue.uppercased()
                }
            return version.map { "\(name) \($0)" } ?? name
        }
    }

    /// An image on another site, which Openverse lists. Openverse does not verify its licence.
    public struct Image: Identifiable, Hashable, Codable, Sendable {
        /// A UUID.
        public let id: String
        /// Plain text.
        public let title: String?
        /// Its file, on the site that published it.
        public let fileURL: URL
        /// A copy about 600 pixels wide, at Openverse.
        public let thumbnailURL: URL?
        /// In pixels.
        public let width: Int?
        /// In pixels.
        public let height: Int?
        /// Its page on the site that published it.
        public let sourceURL: URL?
        /// The name to credit.
        public let creator: String?
        /// Their page.
        public let creatorURL: URL?
        /// What may be done with it.
        public let license: License
        /// Such as `2.0`.
        public let licenseVersion: String?
        /// The licence's text.
        public let licenseURL: URL?
        /// A line that credits it as its licence requires.
        public let attribution: String?
        /// Words for what it shows.
        public let tags: [String]

        /// Its page at Openverse.
        public var url: URL { URL(wellFormed: "https://\(Openverse.domain)/image/\(id.escapedForURL)") }
    }
}
