import SatchelKit

/// Everything that one user can search: the library, then each outside service.
package struct Finder: Sendable {
    package let services: [any SearchService]

    package init(library: Library, user: User, country: ApplePodcasts.Country) {
        services = [
            LibrarySearch(items: library.items(of: user)), ApplePodcasts(client: library.client, country: country),
        ]
    }

    /// Asks the sources at once. One that fails does not hide the others' results.
    ///
    /// - Parameter source: The one source to ask; nil for all.
    package func search(
        _ query: String, in source: String?, limit: Int
    ) async throws -> [(service: any SearchService, result: Result<[Item], any Error>)] {
        try await services.filter { source ?? $0.source == $0.source }.politeMap(
            atOnce: .max, perHost: 1, host: \.source
        ) { service in
            do { return (service, .success(try await service.search(query, limit: limit))) } catch {
                return (service, .failure(error))
            }
        }
    }
}

private struct LibrarySearch: SearchService {
    let source = "library"
    let name = "Library"
    let items: Items

    func search(_ query: String, limit: Int) async throws -> [Item] {
        try await items.all(ItemQuery(text: query, limit: limit))
    }
}
