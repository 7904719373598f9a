import Foundation
import SQLite
import SatchelBase
import SatchelModel

/// An item's row id. It never leaves the library; people see the public id.
typealias ItemKey = Int64

extension ErrorRecord: SQLConvertible {
    package var sqlValue: SQLValue { .text(storedText) }

    package init?(sqlValue: SQLValue) {
        guard let text = String(sqlValue: sqlValue) else { return nil }
        self.init(storedText: text)
    }
}

extension Date: SQLConvertible {
    var microseconds: Int64 { Int64(exactly: (timeIntervalSince1970 * 1e6).rounded()) ?? 0 }

    package var sqlValue: SQLValue { .integer(microseconds) }

    package init?(sqlValue: SQLValue) {
        guard let microseconds = Int64(sqlValue: sqlValue) else { return nil }
        self.init(timeIntervalSince1970: Double(microseconds) / 1e6)
    }
}

extension Duration {
    var timeInterval: TimeInterval { self / .seconds(1) }
}

extension Item.Kind: SQLConvertible {}
extension BookFormat: SQLConvertible {}
extension DownloadStatus.State: SQLConvertible {}

extension Tag: SQLConvertible {
    package var sqlValue: SQLValue { .text(key) }

    package init?(sqlValue: SQLValue) {
        guard let key = String(sqlValue: sqlValue) else { return nil }
        self.init(key: key)
    }
}

extension WebAddress: SQLConvertible {
    package var sqlValue: SQLValue { .text(text) }

    package init?(sqlValue: SQLValue) {
        guard let text = String(sqlValue: sqlValue) else { return nil }
        self.init(text)
    }
}

/// Columns that hold several strings, or a value as JSON.
enum PackedColumn {
    private static let encoder = JSONEncoder.satchel()
    private static let decoder = {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return decoder
    }()

    static func join(_ strings: [String]) -> String? {
        strings.nonEmpty?.joined(separator: "\u{1F}")
    }

    static func split(_ column: String?) -> [String] {
        column?.utf8.split(separator: 0x1F).map { String(Substring($0)) } ?? []
    }

    static func encode(_ value: some Encodable) throws -> String {
        String(decoding: try encoder.encode(value), as: UTF8.self)
    }

    static func decode<Value: Decodable>(_ column: String) throws -> Value {
        try decoder.decode(Value.self, from: Data(column.utf8))
    }

    static func decodeDetails(_ column: String, of kind: Item.Kind) throws -> Item.Details {
        try decoder.decode(Item.Details.self, from: Data(column.utf8), configuration: kind)
    }
}
