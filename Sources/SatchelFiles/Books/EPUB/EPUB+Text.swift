import SatchelFormats

extension EPUB {
    /// A book's words, counted as the reader counts them.
    package struct Text: Sendable {
        package let sections: [String]
        /// The entries of its contents.
        package let headings: [(title: String, section: Int, offset: Int)]
    }

    package func wholeText() throws -> Text {
        let outline = outline()
        var sections: [String] = []
        var anchors: [[String: Int]] = []
        for section in outline.sizes.indices {
            let document = try document(section, at: .nowhere)
            sections.append(document?.text ?? "")
            anchors.append(document?.anchorOffsets ?? [:])
        }
        let headings = outline.contents.filter { anchors.indices.contains($0.section) }.map { entry in
            (entry.title, entry.section, anchors[entry.section][entry.anchor ?? ""] ?? 0)
        }
        return Text(sections: sections, headings: headings)
    }
}
