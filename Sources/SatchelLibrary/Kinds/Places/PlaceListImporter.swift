import SatchelBase
import SatchelFormats
import SatchelModel

/// Takes GeoJSON, GPX, KML, Swarm's check-ins and tables of places.
struct PlaceListImporter: FormatImporter {
    func plan(for document: DocumentToImport) -> ImportPlan? {
        guard case .places(let list) = document.content else { return nil }
        var plan = ImportPlan(list, from: document.label)
        plan.title = list.title
        plan.failures = list.skipped.map {
            Failure(LibraryError.invalid($0.about(document.label)), outcome: Message("skipped"))
        }
        plan.omissions = list.omissions
        if !list.unreadFields.isEmpty {
            let names = list.unreadFields.prefix(50).map { $0.prefix(60) }.joined(separator: ", ")
            let reason = Message(
                "{count} column or field was not understood ({names})",
                plural: "{count} columns or fields were not understood ({names})",
                count: list.unreadFields.count, ["names": names])
            plan.omissions.append(reason.about(document.label))
        }
        return plan
    }
}

extension PlaceList: ImportPart {
    var items: [Item] { places }

    var contents: [Message] { places.isEmpty ? [] : [Item.Kind.place.counted(places.count)] }

    func add(with importer: Importer, progress: BatchProgress?) async throws -> AddReport {
        try await PlaceImporter(library: importer.library, user: importer.user).add(self, progress: progress)
    }
}
