import SatchelLibrary
import SatchelModel

/// A change to an item, as a button carries it. Its id and time are added when it is pressed.
struct Intent {
    /// Every row has these, and encoding them afresh would take a quarter of a list's time.
    private static let commonActions = [
        Action.played(true), .played(false), .queue(rank: nil), .unqueue, .dismiss, .undismiss, .tag(.favorite),
    ].map { (action: $0, fields: fields(of: $0)) }

    let item: String
    let action: Action

    /// The action's JSON, after its opening brace.
    fileprivate var fields: String {
        guard case .queue(let rank?) = action else { return Self.cachedFields(of: action) }
        return #""rank":\#(rank),"# + Self.cachedFields(of: .queue(rank: nil))
    }

    private static func cachedFields(of action: Action) -> String {
        commonActions.first { $0.action == action }?.fields ?? fields(of: action)
    }

    private static func fields(of action: Action) -> String { String(action.jsonText.dropFirst()) }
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
    var json: String {
        var json = "["
        json.reserveCapacity(count * 64)
        for (index, intent) in enumerated() {
            // An item's id is letters and digits, so it needs no escaping.
            json += index == 0 ? #"{"item":""# : #",{"item":""#
            json += intent.item
            json += #"","#
            json += intent.fields
        }
        json += "]"
        return json
    }
}
