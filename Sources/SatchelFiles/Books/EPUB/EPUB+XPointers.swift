import SatchelFormats
import SatchelModel

/// Places as KOReader has them. It counts every item of the spine, where sections count each file that is there once.
extension EPUB {
    package func location(of pointer: XPointer) throws -> BookLocation? {
        guard let section = sectionsOfSpineItems.dropFirst(pointer.spineIndex).first ?? nil else { return nil }
        return BookLocation(
            section: section, offset: try document(section, at: .nowhere)?.outline.offset(at: pointer.steps))
    }

    package func pointer(to location: BookLocation) throws -> XPointer? {
        guard let index = sectionsOfSpineItems.firstIndex(of: location.section) else { return nil }
        let steps = try document(location.section, at: .nowhere)?.outline.steps(toParagraphAt: location.offset ?? 0)
        return XPointer(spineIndex: index, steps: steps ?? [])
    }

    private var sectionsOfSpineItems: [Int?] {
        manifest.descendants("itemref").map { partsByID[$0["idref"] ?? ""].flatMap { sectionsByPath[$0.path] } }
    }
}
