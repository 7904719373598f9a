import SatchelKit

extension OPML {
    /// Reads the `subscriptions.csv` of Google Takeout. Nil if the text names no channel near its start.
    ///
    /// The headings are in the account's language, so each column is recognised by its content.
    init?(takeout text: [UInt8]) {
        guard CSV.rows(in: text.prefix(4096)).contains(where: { Subscription(takeoutRow: $0) != nil }) else {
            return nil
        }
        self.init(title: "YouTube subscriptions", subscriptions: CSV.rows(in: text).compactMap(Subscription.init))
    }
}

extension OPML.Subscription {
    fileprivate init?(takeoutRow row: [String]) {
        let feeds = row.map { field in
            field.contains(" ") ? nil : (YouTube.Link.channel(in: field) ?? YouTube.Link(field))?.feedURL
        }
        guard let feedURL = feeds.firstValue({ $0 }) else { return nil }
        self.init(
            title: Array(zip(row, feeds)).last { !$0.isEmpty && $1 == nil }.flatMap { FeedValues.title($0.0) },
            feedURL: feedURL)
    }
}
