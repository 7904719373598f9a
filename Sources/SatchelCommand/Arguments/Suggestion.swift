/// "Did you mean".
enum Suggestion {
    /// What other programs call Satchel's commands.
    private static let synonyms = [
        "subscribe": "add", "import": "add", "unsubscribe": "remove", "rm": "remove", "delete": "remove", "ls": "list",
        "update": "refresh", "sync": "refresh", "get": "download", "find": "search", "info": "show", "podcast": "show",
    ]

    /// `; did you mean 'list'?`, or nothing if no candidate is close.
    static func hint(for word: String, among candidates: [String]) -> String {
        let word = word.lowercased()
        let scored = candidates.map { (name: $0, cost: $0.hasPrefix(word) && word.count > 2 ? 1 : distance(word, $0)) }
        let closest = scored.filter { $0.cost <= max(1, word.count / 3) }.min { $0.cost < $1.cost }?.name
        return (closest ?? candidates.first { $0 == synonyms[word] }).map { "; did you mean '\($0)'?" } ?? ""
    }

    /// Edits between two words, where swapping two neighbours counts as one.
    private static func distance(_ left: String, _ right: String) -> Int {
        let (left, right) = (Array(left.prefix(40)), Array(right))
        var rows = [Array(0...right.count)]
        for (row, character) in left.enumerated() {
            var costs = [row + 1]
            for (column, other) in right.enumerated() {
                var cost = min(
                    costs[column] + 1, rows[row][column + 1] + 1, rows[row][column] + (character == other ? 0 : 1))
                if row > 0, column > 0, character == right[column - 1], left[row - 1] == other {
                    cost = min(cost, rows[row - 1][column - 1] + 1)
                }
                costs.append(cost)
            }
            rows.append(costs)
        }
        return rows[left.count][right.count]
    }
}
