import SatchelModel

/// A podcast feed or a YouTube channel's feed.
package struct Feed: Sendable {
    package struct Entry: Sendable {
        /// An episode or a video.
        package var item: Item
        /// The publisher's HTML. Sanitise it before showing it.
        package var notes: String?
        /// The size that the feed claims for the media, which is often wrong.
        package var mediaLength: Int?
    }

    /// The show or channel itself.
    package var item: Item
    /// The publisher's HTML. Sanitise it before showing it.
    package var notes: String?
    /// The entries that have media, in file order, repeats kept.
    package var entries: [Entry]
    /// Where the feed says that it has moved.
    package var newURL: String?
    /// The page with older entries.
    package var nextPageURL: String?
    /// True if it was put together from elsewhere, and only adds to what the real feed has said.
    package var isStandIn = false
}

extension Feed {
    package init(standingIn item: Item, entries: [Item]) {
        self.init(item: item, entries: entries.map(Entry.init(described:)))
        isStandIn = true
    }
}

extension Feed.Entry {
    /// For an item from a service, whose description is plain text.
    package init(described item: Item) {
        self.init(item: item, notes: item.description.map(Entities.escape))
    }
}
