import Foundation
import SatchelBase
import SatchelModel

/// Places in CSV.
enum PlaceTable {
    private struct Header {
        let row: CSV.Row
        let separator: UInt8
        let columns: PlaceColumns
    }

    private static let exportedHeadings = "name,latitude,longitude,category,rating,date,note,address,url,tags,person"
    /// Without the byte-order mark, Excel takes the file for Latin-1.
    static let opening = "\u{FEFF}\(exportedHeadings)\r\n"

    /// Nil unless one of the first rows is the header of a list of places.
    static func read(_ text: [UInt8]) throws(FeedError) -> PlaceList? {
        guard let header = header(in: text.prefix(16 << 10)) else { return nil }
        let limit = PlaceList.limit + header.row.number
        let rows = CSV.rows(in: text, separatedBy: header.separator, limit: limit)
        guard rows.count <= limit else { throw .tooMany(.places, limit: PlaceList.limit) }
        let body = rows.filter { row in
            row.number > header.row.number && row.cells != header.row.cells && row.cells != ["```"]
        }
        let isExported = header.row.cells.joined(separator: ",") == exportedHeadings
        let entries = body.map { row in
            var entry = header.columns.entry(for: row)
            entry.fault = fault(of: row, under: header)
            entry.mayHaveHTML = !isExported
            return entry
        }
        var list = try PlaceList(entries) { Message("row {number}", ["number": $0]) }
        list.unreadFields = header.columns.unread
            .filter { column in body.contains { $0.cells.dropFirst(column).first?.isEmpty == false } }
            .map { header.row.cells[$0].nonEmpty ?? "#\($0 + 1)" }
        return list
    }

    /// Of the first rows and the possible separators, those in which the most headings are understood.
    private static func header(in opening: ArraySlice<UInt8>) -> Header? {
        let candidates = CSV.separators.flatMap { separator in
            let rows = CSV.rows(in: opening, separatedBy: separator)
            return rows.prefix(30).enumerated().compactMap { index, row in
                // The last row may be cut off.
                let below = rows.dropFirst(index + 1).dropLast(opening.count < 16 << 10 ? 0 : 1).prefix(100)
                return PlaceColumns(headings: row.cells, sample: below.map(\.cells)).map {
                    Header(row: row, separator: separator, columns: $0)
                }
            }
        }
        return candidates.max { $0.columns.fields.count < $1.columns.fields.count }
    }

    private static func fault(of row: CSV.Row, under header: Header) -> InvalidField? {
        if row.isUnclosed {
            return InvalidField(Message("a quote is never closed, so the rest of the file was not read"))
        }
        if !row.cells.dropFirst(header.row.cells.count).allSatisfy(\.isEmpty) {
            return InvalidField(Message("it has more cells than the header; put quotes round a value with a comma"))
        }
        guard header.separator == ",", let first = header.columns.fields[.latitude],
            row.cells.dropFirst(first).prefix(4).count(where: { Int($0) != nil }) == 4
        else { return nil }
        return InvalidField(Message("its position seems to have decimal commas; put quotes round each number"))
    }

    static func row(for item: Item) -> String {
        let (place, text) = (item.place ?? PlaceDetails(), CSV.cell)
        let number = { (value: Double?) in value.map(Readable.decimal) ?? "" }
        let tags = item.listedTags.map(\.name).joined(separator: "; ")
        let cells = [
            text(item.title), number(place.latitude), number(place.longitude), text(place.category),
            number(place.rating), item.published?.formatted(.iso8601) ?? "", text(place.note), text(place.address),
            text(item.url), text(tags.contains(",") ? tags + ";" : tags.nonEmpty), text(item.creators.first),
        ]
        return cells.joined(separator: ",") + "\r\n"
    }
}
