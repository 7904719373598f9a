import SatchelFormats
import SatchelModel

/// The words under which an item is found.
struct IndexedWords: Sendable {
    let title: String
    /// Title, creators and notes together, so that a query's words may be spread over them.
    let text: String

    /// - Parameter labels: Words that no text or query can hold, by which a search is narrowed.
    init(title: String, creators: String?, notes: String?, labels: [String] = []) {
        let labels = labels.map { " " + $0 }.joined()
        self.title = SearchWords.indexed(Array(title.utf8)) + labels
        let all = Array("\(title) \(creators ?? "") ".utf8) + HTMLText.words(of: notes ?? "")
        text = SearchWords.indexedThinly(all) + labels
    }

    static func label(parent: ItemKey) -> String { "§\(parent)" }

    /// Episodes have none, because nearly everything is one.
    static func label(kind: Item.Kind) -> String? { kind == .episode ? nil : "§\(kind.rawValue)" }
}
