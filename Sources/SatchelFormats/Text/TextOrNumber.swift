/// Publishers write ids as numbers and sizes as strings.
struct TextOrNumber: Decodable {
    let text: String?

    init(from decoder: any Decoder) {
        text =
            (try? String(from: decoder)) ?? (try? Int(from: decoder))?.description
            ?? (try? Double(from: decoder))?.description
    }
}
