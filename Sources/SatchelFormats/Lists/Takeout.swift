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
        guard let column = feeds.firstIndex(where: { $0 != nil }), let feedURL = feeds[column] else { return nil }
        // The title follows the id, unless the columns have been moved.
        let title = (Array(column..<row.count) + Array(0..<column)).first { feeds[$0] == nil && !row[$0].isEmpty }
        self.init(title: title.flatMap { FeedValues.title(row[$0]) }, feedURL: feedURL)
    }
}
