import Foundation
import SatchelBase

/// Anything in a library, and any search result.
package struct Item: Hashable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case show, episode, channel, video, photo, book, place

        /// Whether items of this kind are feeds that hold other items.
        package var isSubscription: Bool { self == .show || self == .channel }
    }

    /// What only some kinds have. It is boxed, so that an item is cheap to copy whatever the largest of these holds.
    package indirect enum Details: Hashable, Sendable {
        case show(ShowDetails)
        case episode(EpisodeDetails)
        case video(VideoDetails)
        case photo(PhotoDetails)
        case book(BookDetails)
        case place(PlaceDetails)
    }

    /// Short, opaque and permanent. Nil for an item that is not in a library.
    package var id: String?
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
    /// The `id` and title of its show or channel.
    package var parent: String?
    package var parentTitle: String?
    package var published: Date?
    package var durationSeconds: Int?
    /// The publisher's description as plain text. Lists leave it out.
    package var description: String?
    package var details: Details?

    package var tags: [Tag] = []
    package var positionSeconds: Double?
    package var isPlayed = false
    package var isInInbox = false
    /// Its place in Up next, which is in ascending order; nil if it is not there.
    package var queueRank: Double?
    package var download: DownloadStatus?
    /// The absolute path and size of the complete local file.
    package var file: String?
    package var fileBytes: Int?

    package init(kind: Kind, title: String) {
        self.kind = kind
        self.title = title
    }

    /// The item as it may leave this computer.
    package var withoutLocalPaths: Item {
        let shareable = { (url: String?) in
            url?.utf8.lazy.map(\.asciiLowercased).starts(with: "file:".utf8) == true ? nil : url
        }
        var copy = self
        (copy.file, copy.url, copy.mediaURL, copy.imageURL) = (
            nil, shareable(url), shareable(mediaURL), shareable(imageURL)
        )
        if var episode {
            episode.chaptersURL = shareable(episode.chaptersURL)
            episode.transcripts = episode.transcripts?.filter { shareable($0.url) != nil }.nonEmpty
            copy.details = .episode(episode)
        }
        return copy
    }

    package var show: ShowDetails? {
        if case .show(let details) = details { details } else { nil }
    }

    package var episode: EpisodeDetails? {
        if case .episode(let details) = details { details } else { nil }
    }

    package var video: VideoDetails? {
        if case .video(let details) = details { details } else { nil }
    }

    package var photo: PhotoDetails? {
        if case .photo(let details) = details { details } else { nil }
    }

    package var book: BookDetails? {
        if case .book(let details) = details { details } else { nil }
    }

    package var place: PlaceDetails? {
        if case .place(let details) = details { details } else { nil }
    }

    /// Whether it has a file that Satchel may fetch.
    package var isDownloadable: Bool { mediaURL != nil || kind == .photo || file != nil }
}

/// In JSON the details sit beside the common fields, and a field with no value is left out.
extension Item: Encodable {
    private enum CodingKeys: String, CodingKey {
        case id, kind, title, creators, url, mediaURL, mediaType, imageURL, guid, parent, parentTitle, published
        case durationSeconds, description, tags, positionSeconds, played, inbox, queueRank, download, file, fileBytes
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encodeIfPresent(id, forKey: .id)
        try fields.encode(kind, forKey: .kind)
        try fields.encode(title, forKey: .title)
        try fields.encodeIfPresent(creators.nonEmpty, forKey: .creators)
        try fields.encodeIfPresent(url, forKey: .url)
        try fields.encodeIfPresent(mediaURL, forKey: .mediaURL)
        try fields.encodeIfPresent(mediaType, forKey: .mediaType)
        try fields.encodeIfPresent(imageURL, forKey: .imageURL)
        try fields.encodeIfPresent(guid, forKey: .guid)
        try fields.encodeIfPresent(parent, forKey: .parent)
        try fields.encodeIfPresent(parentTitle, forKey: .parentTitle)
        try fields.encodeIfPresent(published, forKey: .published)
        try fields.encodeIfPresent(durationSeconds, forKey: .durationSeconds)
        try fields.encodeIfPresent(description, forKey: .description)
        try fields.encodeIfPresent(tags.nonEmpty, forKey: .tags)
        try fields.encodeIfPresent(positionSeconds, forKey: .positionSeconds)
        try fields.encodeIfPresent(isPlayed ? true : nil, forKey: .played)
        try fields.encodeIfPresent(isInInbox ? true : nil, forKey: .inbox)
        try fields.encodeIfPresent(queueRank, forKey: .queueRank)
        try fields.encodeIfPresent(download, forKey: .download)
        try fields.encodeIfPresent(file, forKey: .file)
        try fields.encodeIfPresent(fileBytes, forKey: .fileBytes)
        switch details {
        case .show(let show): try show.encode(to: encoder)
        case .episode(let episode): try episode.encode(to: encoder)
        case .video(let video): try video.encode(to: encoder)
        case .photo(var photo):
            photo.reportQuery = nil
            try photo.encode(to: encoder)
        case .book(let book): try book.encode(to: encoder)
        case .place(let place): try place.encode(to: encoder)
        case nil: break
        }
    }
}
