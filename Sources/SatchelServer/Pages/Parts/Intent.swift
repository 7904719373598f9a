import HTML
import SatchelLibrary

/// A change to an item, as a button carries it. Its id and time are added when it is pressed.
struct Intent {
    /// Every row has these, and encoding them afresh would take a quarter of a list's time.
    private static let commonActions = [
        Action.played(true), .played(false), .queue(rank: nil), .unqueue, .dismiss, .undismiss,
    ].map { (action: $0, fields: fields(of: $0)) }

    let item: String
    let action: Action

    /// An item's id is letters and digits, so in JSON it needs no escaping.
    fileprivate var json: HTML {
        let fields = Self.commonActions.first { $0.action == action }?.fields ?? Self.fields(of: action)
        return "{&quot;item&quot;:&quot;\(item)&quot;,\(fields)"
    }

    private static func fields(of action: Action) -> HTML { .text(String(action.jsonText.dropFirst())) }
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
    /// For an attribute's value.
    var json: HTML { "[\(each: indices, { "\(if: $0 > 0, ",")\(self[$0].json)" })]" }
}
