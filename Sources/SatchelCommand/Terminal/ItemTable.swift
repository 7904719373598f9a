import Foundation
import SatchelBase
import SatchelKit
import SatchelModel

/// Items as a person reads them.
enum ItemTable {
    /// - Parameter areResults: Whether they come from a service, and so are added by their link.
    static func table(of items: [AnyItem], areResults: Bool = false) -> Table {
        if areResults, !items.contains(where: \.kind.isSubscription) { return links(items) }
        if items.allSatisfy({ $0.kind == .place }) { return places(items) }
        return items.allSatisfy { $0.id == nil && $0.kind.isSubscription } ? directory(items) : library(items)
    }

    /// One item's fields, each on a line.
    static func fields(of item: AnyItem) -> Table {
        let number = [item.episode?.season.map { "season \($0)" }, item.episode?.number.map { "episode \($0)" }]
        let fields: [(String, String?)] = [
            ("Id", item.id), ("Kind", item.kind.rawValue), ("By", item.creators.joined(separator: ", ")),
            ("From", item.kept?.parent.map { "\(item.parentTitle ?? "") (\($0))" }),
            ("Read by", item.book?.narrators?.joined(separator: ", ")),
            ("Series", item.book?.series), ("Volume", item.book?.seriesIndex.map(Readable.decimal)),
            ("Formats", item.book?.formats?.map(\.title).joined(separator: ", ")),
            ("Number", number.compactMap { $0 }.joined(separator: ", ")),
            (
                item.kind == .place ? "When" : "Published",
                item.published.map(item.kind == .place ? minute : Readable.day)
            ),
            ("Category", item.place?.category),
            ("Rating", (item.place?.rating ?? item.book?.rating).map(Readable.decimal)),
            ("Address", item.place?.address), ("Where", item.place?.position?.description),
            ("Town", item.place?.locality), ("Attribution", item.photo?.attribution),
            ("Map", item.place?.position?.mapURL),
            (item.kind == .photo ? "Pixels" : "Length", length(of: item)),
            ("Position", item.kept?.positionSeconds.map { Readable.clock(Int($0)) }), ("Status", status(of: item)),
            ("Tags", tags(of: item)), (item.kind.isSubscription ? "Feed" : "Page", item.url),
            ("Website", item.show?.websiteURL), ("Media", item.mediaURL), ("File", item.kept?.file),
            ("Size", item.kept?.fileBytes.map(Readable.bytes)),
            ("Checked", item.show?.lastChecked?.formatted(.iso8601)),
            ("Last error", item.show?.lastError?.description),
        ]
        return Table(
            columns: [Table.Column(title: "", style: .dim), Table.Column(title: "")],
            rows: fields.compactMap { name, value in value?.nonEmpty.map { [name, $0] } })
    }

    private static func library(_ items: [AnyItem]) -> Table {
        let columns = [
            Table.Column(title: "ID", style: .accent), Table.Column(title: "DATE", style: .dim),
            Table.Column(title: "TITLE", canShrink: true), Table.Column(title: "FROM", style: .dim, canShrink: true),
            Table.Column(title: "LENGTH", isRightAligned: true), Table.Column(title: "STATUS"),
            Table.Column(title: "TAGS", canShrink: true),
        ]
        let rows = items.map { item in
            [
                item.id ?? "", item.published.map(Readable.day) ?? "", item.title,
                item.parentTitle ?? item.creators.joined(separator: ", "), length(of: item), status(of: item),
                tags(of: item),
            ]
        }
        return Table(columns: columns, rows: rows)
    }

    private static func places(_ items: [AnyItem]) -> Table {
        let columns = [
            Table.Column(title: "ID", style: .accent), Table.Column(title: "WHEN (UTC)", style: .dim),
            Table.Column(title: "PLACE", canShrink: true), Table.Column(title: "WHO", style: .dim, canShrink: true),
            Table.Column(title: "CATEGORY", canShrink: true), Table.Column(title: "RATING", isRightAligned: true),
            Table.Column(title: "WHERE", isRightAligned: true),
            Table.Column(title: "STATUS"),
            Table.Column(title: "TAGS", canShrink: true), Table.Column(title: "TOWN", canShrink: true),
        ]
        let rows = items.map { item -> [String?] in
            let place = item.place
            return [
                item.id, item.published.map(minute), item.title, item.creators.first, place?.category,
                place?.rating.map(Readable.decimal),
                place?.distanceMeters.map(Readable.distance) ?? place?.position?.description, status(of: item),
                tags(of: item), place?.town,
            ]
        }
        return Table(columns: columns, rows: rows.map { $0.map { $0 ?? "" } })
    }

    private static func minute(_ date: Date) -> String {
        date.formatted(.iso8601).prefix(16).replacing("T", with: " ").description
    }

    private static func directory(_ shows: [AnyItem]) -> Table {
        let columns = [
            Table.Column(title: "TITLE", canShrink: true), Table.Column(title: "BY", style: .dim, canShrink: true),
            Table.Column(title: "FEED", style: .accent),
        ]
        let rows = shows.map { show in
            [
                show.title, show.creators.joined(separator: ", "),
                show.show?.hasFeed == false ? "(no feed)" : show.url ?? "",
            ]
        }
        return Table(columns: columns, rows: rows)
    }

    private static func links(_ items: [AnyItem]) -> Table {
        let columns = [
            Table.Column(title: "TITLE", canShrink: true), Table.Column(title: "BY", style: .dim, canShrink: true),
            Table.Column(title: "DATE", style: .dim), Table.Column(title: "SIZE", isRightAligned: true),
            Table.Column(title: "LINK", style: .accent),
        ]
        let rows = items.map { item in
            [
                item.title, item.creators.joined(separator: ", "), item.published.map(Readable.day) ?? "",
                length(of: item), item.video.map { "https://youtu.be/" + $0.videoID } ?? item.url ?? "",
            ]
        }
        return Table(columns: columns, rows: rows)
    }

    private static func length(of item: AnyItem) -> String {
        if let pages = item.book?.pageCount { return Readable.count(pages, "page") }
        if let pixels = item.photo?.pixels { return pixels }
        let noun = item.kind.traits.childKind?.rawValue ?? ""
        return item.durationSeconds.map(Readable.clock) ?? item.show?.episodeCount.map { Readable.count($0, noun) }
            ?? ""
    }

    private static func status(of item: AnyItem) -> String {
        let marks = [
            ("downloaded", item.kept?.file != nil && (!item.kind.isShelved || item.mediaURL != nil)),
            (item.kind.isShelved ? "finished" : "played", item.kept?.isPlayed == true),
            ("missing", item.kind.isShelved && item.kept?.isDownloadable == false),
            ("unlisted", item.episode?.unlisted == true),
            ("failing", item.show?.lastError != nil), ("private", item.place?.private == true),
        ]
        return marks.filter(\.1).map(\.0).joined(separator: ", ")
    }

    private static func tags(of item: AnyItem) -> String {
        item.tags.map(\.name).joined(separator: ", ")
    }
}
