import Foundation
import SatchelBase

/// What a publisher, a service or a file says about something. Once a user keeps it, it is part of a `LibraryItem`.
package struct Item: Hashable, Sendable {
    package var kind: Kind
    package var title: String
    package var creators: [String] = []
    /// Where it lives. For a show, its feed, without any password.
    package var url: String?
    package var mediaURL: String?
    package var mediaType: String?
    package var imageURL: String?
    /// Whether a password has been taken out of `imageURL`, so that only the library can fetch the image.
    package var imageNeedsPassword = false
    /// The publisher's id.
    package var guid: String?
    /// The title of its show or channel.
    package var parentTitle: String?
    package var published: Date?
    package var durationSeconds: Int?
    /// The publisher's description as plain text. Lists leave it out.
    package var description: String?
    package var details: Details?
    /// The tags that it has in the file that lists it, and gets when it is added.
    package var listedTags: [Tag] = []

    package init(kind: Kind, title: String) {
        self.kind = kind
        self.title = title
    }

    /// The item as it may leave this computer.
    package var withoutLocalPaths: Item {
        var copy = self
        copy.url = Self.unlessLocal(url)
        copy.mediaURL = Self.unlessLocal(mediaURL)
        copy.imageURL = Self.unlessLocal(imageURL)
        if var episode {
            episode.chaptersURL = Self.unlessLocal(episode.chaptersURL)
            episode.transcripts = episode.transcripts?.filter { Self.unlessLocal($0.url) != nil }.nonEmpty
            copy.details = .episode(episode)
        }
        return copy
    }

    private static func unlessLocal(_ url: String?) -> String? {
        let isLocal = url?.utf8.lazy.map(\.asciiLowercased).starts(with: "file:".utf8) == true
        return isLocal ? nil : url
    }
}

/// In JSON the details sit beside the common fields, and a field with no value is left out.
extension Item: Codable {
    private enum CodingKeys: String, CodingKey {
        case kind, title, creators, url, mediaURL, mediaType, imageURL, guid, parentTitle, published
        case durationSeconds, description, tags
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        kind = try fields.decode(Kind.self, forKey: .kind)
        title = try fields.decode(String.self, forKey: .title)
        creators = try fields.decodeIfPresent([String].self, forKey: .creators) ?? []
        url = try fields.decodeIfPresent(String.self, forKey: .url)
        mediaURL = try fields.decodeIfPresent(String.self, forKey: .mediaURL)
        mediaType = try fields.decodeIfPresent(String.self, forKey: .mediaType)
        imageURL = try fields.decodeIfPresent(String.self, forKey: .imageURL)
        guid = try fields.decodeIfPresent(String.self, forKey: .guid)
        parentTitle = try fields.decodeIfPresent(String.self, forKey: .parentTitle)
        published = try fields.decodeIfPresent(Date.self, forKey: .published)
        durationSeconds = try fields.decodeIfPresent(Int.self, forKey: .durationSeconds)
        description = try fields.decodeIfPresent(String.self, forKey: .description)
        listedTags = try fields.decodeIfPresent([Tag].self, forKey: .tags) ?? []
        details = try Details(from: decoder, configuration: kind)
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(kind, forKey: .kind)
        try fields.encode(title, forKey: .title)
        try fields.encodeIfPresent(creators.nonEmpty, forKey: .creators)
        try fields.encodeIfPresent(url, forKey: .url)
        try fields.encodeIfPresent(mediaURL, forKey: .mediaURL)
        try fields.encodeIfPresent(mediaType, forKey: .mediaType)
        try fields.encodeIfPresent(imageURL, forKey: .imageURL)
        try fields.encodeIfPresent(guid, forKey: .guid)
        try fields.encodeIfPresent(parentTitle, forKey: .parentTitle)
        try fields.encodeIfPresent(published, forKey: .published)
        try fields.encodeIfPresent(durationSeconds, forKey: .durationSeconds)
        try fields.encodeIfPresent(description, forKey: .description)
        try fields.encodeIfPresent(listedTags.nonEmpty, forKey: .tags)
        if var photo {
            photo.reportQuery = nil
            try photo.encode(to: encoder)
        } else {
            try details?.encode(to: encoder)
        }
    }
}
