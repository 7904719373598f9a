import SatchelFormats

/// Takes GeoJSON, GPX and tables of places.
struct PlaceListImporter: FormatImporter {
    func add(_ document: DocumentToImport, with importer: Importer, progress: BatchProgress?) async throws
        -> AddReport?
    {
        guard case .places(let list) = document.content else { return nil }
        return try await PlaceImporter(library: importer.library, user: importer.user)
            .add(list, from: document.label, progress: progress)
    }
}
