import Foundation
import SatchelBase

/// Someone's visit to a place. It is encoded as the check-ins protocol has it, with Spanish names and no nulls.
public struct Checkin: Hashable, Sendable {
    /// The server's number for it. Nil until it has been listed.
    public package(set) var id: Int?
    /// The place's name.
    public var name: String
    /// Who checked in. A Satchel server that is given a token puts that user's name in its place.
    public var user: String?
    /// Any text. The original app has icons for `bar`, `restaurante` and `tienda`.
    public var category: String?
    /// From 0 to 10. The original app always sends 0.
    public var rating: Double?
    /// Degrees north. Nil, like `longitude`, if there was no fix.
    public var latitude: Double?
    /// Degrees east.
    public var longitude: Double?
    /// To the second. The protocol has no time zone, so UTC is written and assumed.
    public var date: Date?

    /// Makes a check-in.
    public init(
        name: String, user: String? = nil, category: String? = nil, rating: Double? = nil, latitude: Double? = nil,
        longitude: Double? = nil, date: Date? = Date()
    ) {
        (self.name, self.user, self.category, self.rating) = (name, user, category, rating)
        (self.latitude, self.longitude) = (latitude, longitude)
        self.date = date.map { Date(timeIntervalSince1970: $0.timeIntervalSince1970.rounded(.down)) }
    }
}

extension Checkin: Codable {
    private enum CodingKeys: String, CodingKey {
        case id, nombre, usuario, categoria, calificacion, latitud, longitud, fechaCreacion
    }

    /// Leaves out a value that makes no sense, because the original server stores whatever it is sent.
    public init(from decoder: any Decoder) throws {
        try self.init(from: decoder) { _ in }
    }

    /// - Parameter refuse: Is told of each value that cannot be read.
    package init(from decoder: any Decoder, refuse: @escaping (Message) throws -> Void) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func value<Value>(_ key: CodingKeys, else fault: (_ field: String) -> Message, _ read: (String?) -> Value?)
            throws -> Value?
        {
            guard try fields.contains(key) && !fields.decodeNil(forKey: key) else { return nil }
            let text = try? fields.decode(String.self, forKey: key)
            if let value = read(text) { return value }
            if text?.trimmed != "" { try refuse(fault(key.rawValue)) }
            return nil
        }
        let notText = { (field: String) in Message("{field} is not text", ["field": field]) }
        let notNumber = { (field: String) in Message("{field} is not a number", ["field": field]) }
        let notDate = { (field: String) in
            Message("{field} is not a date such as 19Apr2012 18:05:00", ["field": field])
        }
        let text = { (key: CodingKeys) in try value(key, else: notText) { $0 } }
        let number = { (key: CodingKeys) in
            try value(key, else: notNumber) { text -> Double? in
                let number = text.map { Double($0.trimmed) } ?? (try? fields.decode(Double.self, forKey: key))
                return number?.isFinite == true ? number : nil
            }
        }
        self.init(
            name: try text(.nombre) ?? "", user: try text(.usuario), category: try text(.categoria),
            rating: try number(.calificacion), latitude: try number(.latitud), longitude: try number(.longitud),
            date: try value(.fechaCreacion, else: notDate) { $0.flatMap(Timestamp.parse) })
        id = try? fields.decode(Int.self, forKey: .id)
        if latitude == 0, longitude == 0 { (latitude, longitude) = (nil, nil) }
    }

    /// Writes the date with an English month, as in `19Apr2012 18:05:00`.
    public func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encodeIfPresent(id, forKey: .id)
        try fields.encode(name, forKey: .nombre)
        try fields.encodeIfPresent(user, forKey: .usuario)
        try fields.encodeIfPresent(category, forKey: .categoria)
        try fields.encodeIfPresent(rating, forKey: .calificacion)
        try fields.encodeIfPresent(latitude, forKey: .latitud)
        try fields.encodeIfPresent(longitude, forKey: .longitud)
        try fields.encodeIfPresent(date.flatMap(Self.text), forKey: .fechaCreacion)
    }

    static func text(of date: Date) -> String? {
        Timestamp.inEnglish(date).map { "\($0.day)\($0.month)\($0.year) \($0.time)" }
    }
}
