import SatchelBase
import SatchelKit
import SatchelModel

/// What one source found. After a failure it still holds what had arrived.
package struct SearchResults: Sendable {
    package let service: any SearchService
    package var items: [AnyItem] = []
    package var next: String?
    package var error: (any Error)?
    package var allowance: Allowance?
}

/// Everything that one user can search: the library, then each outside service.
package struct Finder: Sendable {
    package let services: [any SearchService]
    private let items: Items
    private let outside: Services

    init(items: Items, outside: Services) {
        self.items = items
        self.outside = outside
        services = [LibrarySearch(items: items)] + outside.all
    }

    package func service(_ source: String) throws -> any SearchService {
        guard let service = services.first(where: { $0.profile.source == source }) else {
            throw LibraryError.invalid(
                Message(
                    "the source is one of {choices}",
                    ["choices": services.map(\.profile.source).joined(separator: ", ")]))
        }
        return service
    }

    /// Asks the sources at once. One that fails does not hide the others' results.
    ///
    /// - Parameter source: The one source to ask; nil for all that are set up.
    package func search(_ request: SearchRequest, in source: String?) async throws -> [SearchResults] {
        let chosen = try source.map { [try service($0)] } ?? services.filter { $0.missingKey == nil }
        guard !request.text.isEmpty || chosen.allSatisfy(\.profile.listsLatest) else {
            throw LibraryError.invalid(Message("the query is empty"))
        }
        guard request.cursor == nil || source != nil else {
            throw LibraryError.invalid(Message("a cursor needs its source"))
        }
        return try await chosen.politeMap(atOnce: .max, perHost: 1, host: \.profile.source) {
            await search(request, in: $0)
        }
    }

    /// Pages until it has `limit` results, and gives those that the user already has their `id`.
    package func search(_ request: SearchRequest, in service: any SearchService) async -> SearchResults {
        var results = SearchResults(service: service)
        do { try await collect(request, into: &results) } catch { results.error = error }
        if results.items.allSatisfy({ $0.kept == nil }) {
            results.items = (try? await items.identifying(results.items.map(\.metadata))) ?? results.items
        }
        results.allowance = try? await service.allowance()
        return results
    }

    /// The user's own copy of one of a service's items, else the service's.
    package func lookUp(_ id: String, in source: String) async throws -> AnyItem {
        guard let service = try service(source) as? any OutsideService else { throw LibraryError.noSuchItem(id) }
        return try await service.lookUp(id, among: items)
    }

    /// Reports the download, and returns the address at which a browser saves the file rather than showing it.
    package func original(of id: String, in source: String) async throws -> WebAddress {
        let item = try await lookUp(id, in: source).metadata
        guard let address = try await outside.downloadAddress(of: item, isForBrowser: true) else {
            throw LibraryError.notDownloadable(title: item.title, kind: item.kind)
        }
        return address
    }

    /// A cursor is how many results of a service's page have been given out, a dot, and that page's own cursor.
    private func collect(_ request: SearchRequest, into results: inout SearchResults) async throws {
        let parts = (request.cursor ?? "0.").split(separator: ".", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, var skipped = UInt16(parts[0]).map(Int.init) else { throw LibraryError.badCursor }
        var place = request
        place.cursor = String(parts[1]).nonEmpty
        for _ in 0..<request.pageLimit where results.items.count < request.limit {
            let page = try await results.service.page(for: place)
            let taken = page.items.dropFirst(skipped).prefix(request.limit - results.items.count)
            results.items += taken
            let isUsedUp = taken.endIndex == page.items.endIndex
            results.next = isUsedUp ? page.next.map { "0." + $0 } : "\(taken.endIndex).\(place.cursor ?? "")"
            guard let next = page.next else { return }
            (skipped, place.cursor) = (0, next)
        }
    }
}

private struct LibrarySearch: SearchService {
    let profile = ServiceProfile.library
    let items: Items

    func page(for request: SearchRequest) async throws -> Page<AnyItem> {
        var query = ItemQuery(text: request.text, filter: request.isOnlyHeard ? .heard : nil, limit: request.limit)
        query.cursor = request.cursor
        let page = try await items.pageWithPassages(query)
        let explained = try await items.addingExcerpts(to: page.items, for: request.text)
        return Page(items: explained.map(AnyItem.kept), next: page.next)
    }
}
