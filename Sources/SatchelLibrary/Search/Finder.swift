import SatchelKit

/// Everything that one user can search: the library, then each outside service.
package struct Finder: Sendable {
    package let services: [any SearchService]

    init(library: Library, user: User, settings: Settings.Values) {
        let apple = ApplePodcasts(client: library.client, country: settings.country)
        services = [
            LibrarySearch(items: library.items(of: user)),
            OutsideSearch(service: apple, variant: settings.country.code, library: library, user: user),
        ]
    }

    /// Asks the sources at once. One that fails does not hide the others' results.
    ///
    /// - Parameter source: The one source to ask; nil for all.
    package func search(
        _ query: String, in source: String?, limit: Int
    ) async throws -> [(service: any SearchService, result: Result<[Item], any Error>)] {
        guard let chosen = services.filter({ source ?? $0.source == $0.source }).nonEmpty else {
            throw LibraryError.invalid("the source is one of \(services.map(\.source).joined(separator: ", "))")
        }
        return try await chosen.politeMap(
            atOnce: .max, perHost: 1, host: \.source
        ) { service in
            do { return (service, .success(try await service.search(query, limit: limit))) } catch {
                return (service, .failure(error))
            }
        }
    }
}

/// Spares a service's quota by remembering its answers, and marks what the user already has.
private struct OutsideSearch: SearchService {
    let service: any SearchService
    /// Whatever else its answers depend on.
    let variant: String
    let library: Library
    let user: User

    var source: String { service.source }
    var name: String { service.name }
    var pace: SearchPace { service.pace }

    func search(_ query: String, limit: Int) async throws -> [Item] {
        let key = [source, variant, String(limit), query.lowercased()]
        let items = try await library.recentSearches.answer(for: key, at: library.now()) {
            try await service.search(query, limit: limit)
        }
        return try await library.subscriptions(of: user).identifying(items)
    }
}

private struct LibrarySearch: SearchService {
    let pace = SearchPace.everyKey
    let source = "library"
    let name = "Library"
    let items: Items

    func search(_ query: String, limit: Int) async throws -> [Item] {
        try await items.all(ItemQuery(text: query, limit: limit))
    }
}
