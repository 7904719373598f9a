import SatchelBase
import SatchelFormats

/// Takes Overcast's "All data" OPML.
struct OvercastImporter: FormatImporter {
    /// Years of listening make it larger than any feed.
    private static let sizeLimit = 256 << 20

    func mayPlan(for file: FileToImport) -> Bool {
        let opening = String(decoding: file.opening, as: UTF8.self)
        return opening.contains("<opml") && opening.lowercased().contains("overcast")
    }

    func plan(for file: FileToImport, scratch: String) throws -> ImportPlan? {
        plan(for: try file.document(sizeLimit: Self.sizeLimit))
    }

    func plan(for document: DocumentToImport) -> ImportPlan? {
        guard case .history(let history) = document.content else { return nil }
        return ImportPlan([(nil, history)], from: document.label)
    }
}
