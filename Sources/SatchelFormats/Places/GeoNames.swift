import SatchelModel

/// GeoNames's tables, whose columns are parted by tabs.
package enum GeoNames {
    package struct Town: Sendable {
        package let name: String
        package let position: Position
        package let population: Int
        /// As in `countries`.
        package let countryCode: String
        /// As in `regions`.
        package let regionCode: String
    }

    /// Parts of cities, and towns that are no more.
    private static let unwantedFeatures: Set = ["PPLX", "PPLH", "PPLQ", "PPLW"]

    /// Reads a file such as `cities15000.txt`. A line that is not a town's is passed over.
    package static func towns(in bytes: [UInt8]) -> [Town] {
        rows(in: bytes, columns: 15) { column in
            guard !unwantedFeatures.contains(column(7)), let latitude = Double(column(4)),
                let longitude = Double(column(5)),
                let position = try? Position(latitude: latitude, longitude: longitude)
            else { return nil }
            return Town(
                name: column(1), position: position, population: Int(UInt32(column(14)) ?? 0), countryCode: column(8),
                regionCode: "\(column(8)).\(column(10))")
        }
    }

    /// Names by their codes, from `admin1Codes.txt`.
    package static func regions(in bytes: [UInt8]) -> [String: String] {
        Dictionary(rows(in: bytes, columns: 2) { ($0(0), $0(1)) }) { first, _ in first }
    }

    /// Names by their codes, from `countryInfo.txt`.
    package static func countries(in bytes: [UInt8]) -> [String: String] {
        Dictionary(rows(in: bytes, columns: 5) { ($0(0), $0(4)) }) { first, _ in first }
    }

    /// - Parameter read: Is given the text of a row's columns, by their numbers from 0 to below `columns`.
    private static func rows<Row>(in bytes: [UInt8], columns: Int, read: ((Int) -> String) -> Row?) -> [Row] {
        bytes[...].pieces(endedBy: "\n").compactMap { line in
            let fields = line.pieces(endedBy: "\t")
            guard fields.count >= columns, line.first != UInt8(ascii: "#") else { return nil }
            return read { String(decoding: fields[$0], as: UTF8.self) }
        }
    }
}
