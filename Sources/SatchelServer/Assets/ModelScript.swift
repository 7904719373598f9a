import SatchelModel

/// `model.js`: what the browser needs to know of kinds and actions, so that it defines neither a second time.
enum ModelScript {
    static let name = "model.js"

    static var source: String {
        let kinds = Dictionary(uniqueKeysWithValues: Item.Kind.allCases.map { ($0.rawValue, $0.traits) })
        return """
            export const kinds = \(kinds.jsonText);
            export const markPlayed = \(Action.markPlayed.jsonText);
            export const watchLater = \(ListID.watchLater.rawValue.jsonText);
            export const categories = \(PlaceCategory.allCases.map(\.rawValue).jsonText);

            """
    }
}
