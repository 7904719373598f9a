/// Which plural form a number takes, by the C expression of a PO file's `Plural-Forms`, such as `n != 1`.
package struct PluralRule: Sendable {
    private typealias Expression = @Sendable (_ number: Int) -> Int

    package static let english = PluralRule(evaluate: { $0 == 1 ? 0 : 1 })

    /// Bounds the depth of recursion. The longest real rules have about 400 bytes.
    private static let maximumLength = 600

    private let evaluate: Expression

    private init(evaluate: @escaping Expression) {
        self.evaluate = evaluate
    }

    /// Fails if the expression is malformed.
    package init?(_ expression: String) {
        var parser = Parser(rest: expression.utf8.filter { $0 != UInt8(ascii: " ") }[...])
        guard parser.rest.count <= Self.maximumLength, let parsed = parser.conditional(), parser.rest.isEmpty else {
            return nil
        }
        evaluate = parsed
    }

    /// Counted from 0. A faulty rule may name a form that does not exist.
    package func form(for count: Int) -> Int {
        evaluate(Int(clamping: count.magnitude))
    }

    private struct Parser {
        private typealias Operator = (symbol: String, apply: @Sendable (Int, Int) -> Int)

        /// Those that languages use, from the loosest binding to the tightest.
        private static let levels: [[Operator]] = [
            [truth("||") { $0 != 0 || $1 != 0 }],
            [truth("&&") { $0 != 0 && $1 != 0 }],
            [truth("==") { $0 == $1 }, truth("!=") { $0 != $1 }],
            [truth("<=") { $0 <= $1 }, truth(">=") { $0 >= $1 }, truth("<") { $0 < $1 }, truth(">") { $0 > $1 }],
            [remainder],
        ]

        private static let remainder: Operator = ("%", { $1 > 0 ? $0 % $1 : 0 })

        private static func truth(_ symbol: String, _ test: @escaping @Sendable (Int, Int) -> Bool) -> Operator {
            (symbol, { test($0, $1) ? 1 : 0 })
        }

        var rest: ArraySlice<UInt8>

        mutating func conditional() -> Expression? {
            guard let condition = binary(level: 0) else { return nil }
            guard take("?") else { return condition }
            guard let whenTrue = conditional(), take(":"), let whenFalse = conditional() else { return nil }
            return { condition($0) != 0 ? whenTrue($0) : whenFalse($0) }
        }

        private mutating func binary(level: Int) -> Expression? {
            guard level < Self.levels.count else { return operand() }
            guard var result = binary(level: level + 1) else { return nil }
            while let apply = Self.levels[level].first(where: { take($0.symbol) })?.apply {
                guard let right = binary(level: level + 1) else { return nil }
                result = { [left = result] in apply(left($0), right($0)) }
            }
            return result
        }

        private mutating func operand() -> Expression? {
            if take("n") { return { $0 } }
            if take("!") {
                guard let negated = operand() else { return nil }
                return { negated($0) == 0 ? 1 : 0 }
            }
            if take("(") {
                guard let inner = conditional(), take(")") else { return nil }
                return inner
            }
            let digits = rest.prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
            guard let number = Int(String(decoding: digits, as: UTF8.self)) else { return nil }
            rest = rest.dropFirst(digits.count)
            return { _ in number }
        }

        private mutating func take(_ symbol: String) -> Bool {
            guard rest.starts(with: symbol.utf8) else { return false }
            rest = rest.dropFirst(symbol.utf8.count)
            return true
        }
    }
}
