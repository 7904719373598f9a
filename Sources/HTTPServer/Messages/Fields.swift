import SatchelBase

/// The names and values of a query or a form, in order.
package struct Fields: Sendable {
    package private(set) var pairs: [(name: String, value: String)]

    package init(_ pairs: [(name: String, value: String)] = []) {
        self.pairs = pairs
    }

    /// Reads `a=1&b=two+words`.
    package init(urlEncoded bytes: some Collection<UInt8>) {
        let decode = { (bytes: ArraySlice<UInt8>) in
            String(decoding: bytes.map { $0 == "+" ? UInt8(ascii: " ") : $0 }, as: UTF8.self).percentDecoded
        }
        pairs = Array(bytes).split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return (decode(name), decode(pair[name.endIndex...].dropFirst()))
        }
    }

    /// The first value. An empty one counts as missing, because a form sends the fields that were left blank.
    package subscript(name: String) -> String? {
        get { all(name).first }
        set {
            pairs.removeAll { $0.name == name }
            if let newValue { pairs.append((name, newValue)) }
        }
    }

    package func all(_ name: String) -> [String] {
        pairs.filter { $0.name == name && !$0.value.isEmpty }.map(\.value)
    }
}
