import Foundation
import SatchelKit
import SatchelModel

extension Item {
    package init(_ show: ApplePodcasts.Show) {
        var details = ShowDetails()
        (details.storeURL, details.hasFeed) = (show.storeURL.absoluteString, show.feedURL != nil)
        (details.genre, details.episodeCount) = (show.genre, show.episodeCount)

        self.init(kind: .show, title: show.title)
        creators = show.author.map { [$0] } ?? []
        (url, imageURL) = (show.feedURL ?? details.storeURL, show.artworkURL?.absoluteString)
        (guid, published, self.details) = (String(show.id), show.lastPublished, .show(details))
    }
}
