import Foundation
import SatchelBase
import SatchelModel

/// Places in CSV.
enum PlaceTable {
    private typealias Columns = [PlaceEntry.Field: Int]

    /// Without the byte-order mark, Excel takes the file for Latin-1.
    static let opening = "\u{FEFF}name,latitude,longitude,category,rating,date,note,address,url,tags,person\r\n"

    /// Nil unless one of the first rows is the header of a list of places.
    static func read(_ text: [UInt8]) throws(FeedError) -> PlaceList? {
        let headers = CSV.separators.flatMap { separator in
            CSV.rows(in: text.prefix(16 << 10), separatedBy: separator).prefix(30).compactMap { row in
                columns(in: row.cells).map { (row: row, separator: separator, columns: $0) }
            }
        }
        guard let header = headers.max(by: { $0.columns.count < $1.columns.count }) else { return nil }
        let rows = CSV.rows(in: text, separatedBy: header.separator, limit: PlaceList.limit + header.row.number)
        guard rows.count <= PlaceList.limit + header.row.number else {
            throw .tooMany(.places, limit: PlaceList.limit)
        }
        let units = header.columns.compactMap { field, index in
            unit(of: field, in: header.row.cells[index]).map { (field, $0) }
        }
        let location = header.row.cells.firstIndex { $0.lowercased() == "location" }
        let body = rows.filter { row in
            row.number > header.row.number && row.cells != header.row.cells && row.cells != ["```"]
        }
        let entries = body.map { row in
            var entry = PlaceEntry(number: row.number)
            for (field, index) in header.columns { entry[field] = row.cells.dropFirst(index).first.map(CSV.text) }
            for (field, unit) in units where entry[field].flatMap(PlaceValues.number).map({ $0 > 0 }) == true {
                entry[field] = entry[field].map { $0 + unit }
            }
            if entry[.latitude] ?? entry[.position] == nil,
                let text = location.flatMap({ row.cells.dropFirst($0).first }), (try? Position(text)) != nil
            {
                entry[.position] = text
            }
            entry.mayBeUnnamed = header.columns[.name] == nil
            if row.isUnclosed {
                entry.fault = InvalidField(Message("a quote is never closed, so the rest of the file was not read"))
            } else if !row.cells.dropFirst(header.row.cells.count).allSatisfy(\.isEmpty) {
                entry.fault = InvalidField(
                    Message("it has more cells than the header; put quotes round a value with a comma"))
            } else if header.separator == ",", let first = header.columns[.latitude],
                row.cells.dropFirst(first).prefix(4).count(where: { Int($0) != nil }) == 4
            {
                entry.fault = InvalidField(
                    Message("its position seems to have decimal commas; put quotes round each number"))
            }
            return entry
        }
        return try PlaceList(entries) { Message("row {number}", ["number": $0]) }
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

    /// What a heading such as `Longitude (°W)` or `Rating (1-5)` says of its numbers, as it would follow one.
    private static func unit(of field: PlaceEntry.Field, in heading: String) -> String? {
        let remark = heading.drop { $0 != "(" && $0 != "[" }.uppercased()
        if field == .rating { return remark.split { !$0.isNumber }.last.map { "/" + $0 } }
        guard field == .latitude || field == .longitude else { return nil }
        let sides = remark.split { !$0.isLetter }.filter {
            ["N", "S", "E", "W", "NORTH", "SOUTH", "EAST", "WEST"].contains($0)
        }
        return sides.count == 1 ? sides.first.map { String($0.prefix(1)) } : nil
    }

    private static func columns(in headings: [String]) -> Columns? {
        let named = headings.prefix(500).enumerated().compactMap { index, heading in
            PlaceEntry.Field.named(heading).map { (field: $0.field, rank: $0.rank, index: index) }
        }
        var columns = Columns(named.sorted { $0.rank < $1.rank }.map { ($0.field, $0.index) }) { first, _ in first }
        columns[.name] = columns[.name] ?? headings.firstIndex { $0.lowercased() == "location" }
        let has = { (fields: [PlaceEntry.Field]) in fields.contains { columns[$0] != nil } }
        // Lists of books and films have a title, a rating and a date too.
        let isAboutPlaces =
            has([.latitude, .longitude, .position, .address])
            || named.count < headings.count && headings.contains { $0.lowercased() == "location" }
            || has([.note]) && has([.url])
            || has([.category, .rating, .note, .date]) && !headings.contains { $0.lowercased() == "title" }
        return has([.name]) && isAboutPlaces || has([.latitude]) && has([.longitude]) ? columns : nil
    }
}
