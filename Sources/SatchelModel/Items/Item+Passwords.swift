import SatchelBase

extension Item {
    /// The item as anyone may be shown it. Feeds write their password into links of every kind, and into GUIDs.
    package var withoutPasswords: Item {
        var copy = self
        copy.url = url?.addressWithoutPassword
        copy.mediaURL = mediaURL?.addressWithoutPassword
        copy.imageURL = imageURL?.addressWithoutPassword
        copy.guid = guid?.addressWithoutPassword
        copy.description = description?.withoutPasswords
        copy.imageNeedsPassword = imageNeedsPassword || copy.imageURL != imageURL
        switch details {
        case .show(var show):
            show.websiteURL = show.websiteURL?.addressWithoutPassword
            show.lastError = show.lastError?.withoutPasswords
            copy.details = .show(show)
        case .episode(var episode):
            episode.chaptersURL = episode.chaptersURL?.addressWithoutPassword
            episode.chapters = episode.chapters?.map(\.withoutPasswords)
            episode.transcripts = episode.transcripts?.map {
                Transcript(url: $0.url.addressWithoutPassword, type: $0.type, language: $0.language)
            }
            copy.details = .episode(episode)
        case .video, .photo, .book, .place, nil:
            break
        }
        return copy
    }
}

extension Chapter {
    package var withoutPasswords: Chapter {
        Chapter(
            startSeconds: startSeconds, title: title, url: url?.addressWithoutPassword,
            imageURL: imageURL?.addressWithoutPassword)
    }
}
