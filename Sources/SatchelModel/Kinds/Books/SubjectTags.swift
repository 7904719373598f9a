import SatchelBase

extension BookDetails {
    private static let tagLimit = 20
    /// In characters. A longer subject is a description rather than a tag.
    private static let longestTag = 50

    /// The tags that its subjects come to.
    package var subjectTags: [Tag] {
        let names = (subjects ?? []).flatMap { $0.split(separator: ";") }.flatMap(Self.tagNames)
        let tags = names.filter { $0.count <= Self.longestTag }.compactMap { Tag(String($0)) }
        return Array(tags.withoutRepeats().filter { $0 != .favorite }.prefix(Self.tagLimit))
    }

    private static func tagNames(in subject: Substring) -> [Substring] {
        guard subject.utf8.contains(where: "-/,".utf8.contains) else { return [subject] }
        // A library's heading, such as `Whaling -- Fiction`, is about its first part. One with a comma or a bracket
        // names a person or a place, too narrowly to be a tag.
        if let subdivision = subject.firstRange(of: "--") {
            let topic = subject[..<subdivision.lowerBound]
            return topic.contains { $0 == "," || $0 == "(" } ? [] : [topic]
        }
        // A bookseller's is as `FICTION / Science Fiction / General`.
        if subject.contains(" / ") {
            return subject.split(separator: " / ").filter { $0.trimmed.lowercased() != "general" }
        }
        guard subject.contains(",") else { return [subject] }
        let isPerson = subject.contains("(") || subject.contains(/[0-9]{3}\??-/)
        return isPerson ? [] : subject.split(separator: ",")
    }
}
