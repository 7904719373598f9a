import SatchelLibrary

/// A change to an item, as a button carries it. Its id and time are added when it is pressed.
struct Intent {
    /// Every row has these, and encoding them afresh would take a quarter of a list's time.
    private static let commonActions = [
        Action.played(true), .played(false), .queue(rank: nil), .unqueue, .dismiss, .undismiss,
    ].map { (action: $0, json: $0.jsonText) }

    let item: String
    let action: Action

    /// An item's id is letters and digits, so it needs no escaping.
    fileprivate var json: String {
        let object = Self.commonActions.first { $0.action == action }?.json ?? action.jsonText
        return #"{"item":"\#(item)",\#(object.dropFirst())"#
    }
}

extension Intent: Decodable {
    private enum CodingKeys: CodingKey {
        case item
    }

    init(from decoder: any Decoder) throws {
        item = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .item)
        action = try Action(from: decoder)
    }
}

extension [Intent] {
    var jsonText: String { "[\(map(\.json).joined(separator: ","))]" }
}
