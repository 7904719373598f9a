import Foundation

extension Item {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case show, episode, channel, video, photo, book, audiobook, place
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
}

extension Item.Kind {
    /// How this kind behaves. Code that is not about one kind asks this, and browsers get it as data.
    package var traits: KindTraits {
        switch self {
        case .show:
            KindTraits(opensIn: .list, childKind: .episode, offline: .asChildren, changes: [.rules, .preferences])
        case .episode:
            KindTraits(
                opensIn: .player, file: .media, offline: .asFile, changes: [.finishing, .playing, .queueing, .listing])
        case .channel:
            KindTraits(opensIn: .list, childKind: .video, changes: [.shorts])
        case .video:
            KindTraits(opensIn: .embed, changes: [.finishing, .playing, .listing])
        case .photo:
            KindTraits(opensIn: .viewer, file: .image, offline: .asFile)
        case .book:
            KindTraits(opensIn: .reader, file: .book, offline: .asFile, changes: [.finishing, .reading, .editing])
        case .audiobook:
            KindTraits(
                opensIn: .player, file: .media, offline: .asFile,
                changes: [.finishing, .playing, .queueing, .listing, .editing, .preferences])
        case .place:
            KindTraits(opensIn: .map, offline: .asRecord, changes: [.checkingIn])
        }
    }

    /// Whether items of this kind are feeds that hold other items.
    package var isSubscription: Bool { traits.childKind != nil }

    /// Whether items of this kind have `BookDetails`, and are browsed by title, author and series.
    package var isShelved: Bool { self == .book || self == .audiobook }
}

extension Item.Details: DecodableWithConfiguration {
    package init(from decoder: any Decoder, configuration kind: Item.Kind) throws {
        switch kind {
        case .show, .channel: self = .show(try ShowDetails(from: decoder))
        case .episode: self = .episode(try EpisodeDetails(from: decoder))
        case .video: self = .video(try VideoDetails(from: decoder))
        case .photo: self = .photo(try PhotoDetails(from: decoder))
        case .book, .audiobook: self = .book(try BookDetails(from: decoder))
        case .place: self = .place(try PlaceDetails(from: decoder))
        }
    }
}

extension Item.Details: Encodable {
    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .show(let show): try show.encode(to: encoder)
        case .episode(let episode): try episode.encode(to: encoder)
        case .video(let video): try video.encode(to: encoder)
        case .photo(let photo): try photo.encode(to: encoder)
        case .book(let book): try book.encode(to: encoder)
        case .place(let place): try place.encode(to: encoder)
        }
    }
}
