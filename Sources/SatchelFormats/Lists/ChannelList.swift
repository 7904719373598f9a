import Foundation
import SatchelBase
import SatchelKit

/// YouTube subscriptions in JSON, as NewPipe, FreeTube, Invidious and Google Takeout until 2021 write them.
enum ChannelList {
    /// A channel as an object, or as its bare id.
    private struct Entry: Decodable {
        var name: String?
        var link: YouTube.Link?
        var address: String?

        init(from decoder: any Decoder) {
            guard let fields = try? JSONFields(from: decoder) else {
                address = try? String(from: decoder)
                link = YouTube.Link.channel(in: address)
                return
            }
            let snippet = fields["snippet"]
            let id = snippet?["resourceId"]?.text("channelId") ?? fields.text("channelId") ?? fields.text("id")
            name = FeedValues.title(snippet?.text("title") ?? fields.text("name") ?? fields.text("channelName"))
            address = fields.text("url")
            link = YouTube.Link.channel(in: id) ?? address.flatMap(YouTube.Link.init)
        }
    }

    /// One object at the top of the file: a whole list, one of FreeTube's profiles, or a single channel.
    private struct Record: Decodable {
        /// FreeTube's key. Its file is a log, in which a later line replaces an earlier one.
        var key: String?
        var folder: String?
        /// Nil if the object is about something else.
        var entries: [Entry]?

        init(from decoder: any Decoder) {
            guard let fields = try? JSONFields(from: decoder) else { return }
            key = fields.text("_id")
            if fields.optional("$$deleted") == true {
                entries = []
            } else if let listed: [Entry] = fields.optional("subscriptions") {
                entries = listed
                folder = key == nil || key == "allChannels" ? nil : fields.text("name")
            } else if fields.text("kind") == "youtube#subscription" || fields.text("channelName") != nil {
                entries = [Entry(from: decoder)]
            }
        }
    }

    private static let markers = [#""subscriptions""#, #""youtube#subscription""#, #""channelName""#]

    /// Nil if the JSON is something else.
    static func read(_ json: ArraySlice<UInt8>) throws(FeedError) -> OPML? {
        guard markers.contains(where: { json.prefix(4096).index(after: $0) != nil }) else { return nil }
        let records = try records(in: json).filter { $0.entries != nil }
        guard !records.isEmpty else { return nil }
        let latest = records.enumerated().reversed().withoutRepeats { $0.element.key ?? "line \($0.offset)" }

        var list = OPML(title: "YouTube subscriptions", subscriptions: [])
        for (_, record) in latest.reversed() {
            for entry in record.entries ?? [] { add(entry, in: record.folder, to: &list) }
        }
        list.subscriptions = list.merged
        return list
    }

    private static func add(_ entry: Entry, in folder: String?, to list: inout OPML) {
        guard let feedURL = entry.link.flatMap({ $0.feedURL ?? entry.address }) else {
            let name = entry.name ?? entry.address?.addressWithoutPassword ?? "Untitled"
            list.omissions.append(Message("it is not a channel on YouTube").about(name))
            return
        }
        list.subscriptions.append(
            OPML.Subscription(title: entry.name, feedURL: feedURL, folders: folder.map { [$0] } ?? []))
    }

    /// An array, one object, or an object on each line.
    private static func records(in json: ArraySlice<UInt8>) throws(FeedError) -> [Record] {
        let decoder = JSONDecoder()
        if let records = try? decoder.decode([Record].self, from: Data(json)) { return records }
        if let record = try? decoder.decode(Record.self, from: Data(json)) { return [record] }
        let lines = json.split(separator: 0x0A).filter { !$0.allSatisfy(\.isASCIISpace) }
        guard let records = try? lines.map({ try decoder.decode(Record.self, from: Data($0)) }) else {
            throw .malformed(Message("it is not valid JSON, or it is cut off"))
        }
        return records
    }
}
