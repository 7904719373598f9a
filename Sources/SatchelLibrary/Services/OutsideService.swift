import SatchelBase
import SatchelKit
import SatchelModel

/// A service on the web that can be searched. `Features.services` lists them.
///
/// Only `profile`, the initializer and `page(for:)` have no default.
protocol OutsideService: SearchService {
    static var profile: ServiceProfile { get }

    init(library: Library, settings: Settings.Values)

    /// Makes its cheapest call, and throws what that throws.
    func testKey() async throws

    /// One of its items by its own id: the user's copy if they have one.
    func lookUp(_ id: String, among items: Items) async throws -> AnyItem

    /// Adds the item that a link names. Nil if the link is not one of this service's.
    func add(link: WebAddress, for user: User) async throws -> AddReport?

    /// The feed that one of its pages stands for. Nil if the source is not one of this service's.
    ///
    /// - Parameter services: Nil where there is no library to have settings.
    static func feed(behind source: Source, client: HTTPClient, services: Services?) async throws -> Source?

    /// Where one of its items is downloaded from, having told the service if its terms ask for that. Nil for the
    /// item's own `mediaURL`.
    ///
    /// - Parameter isForBrowser: The address must make a browser save the file rather than show it.
    func downloadAddress(of item: Item, isForBrowser: Bool) async throws -> WebAddress?
}

extension OutsideService {
    var profile: ServiceProfile { Self.profile }

    func testKey() async throws {}
    func lookUp(_ id: String, among items: Items) async throws -> AnyItem { throw LibraryError.noSuchItem(id) }
    func add(link: WebAddress, for user: User) async throws -> AddReport? { nil }
    static func feed(behind source: Source, client: HTTPClient, services: Services?) async throws -> Source? { nil }
    func downloadAddress(of item: Item, isForBrowser: Bool) async throws -> WebAddress? { nil }
}

/// The outside services, with the library's settings.
package struct Services: Sendable {
    let library: Library
    let settings: Settings.Values

    var all: [any OutsideService] { Features.services.map { $0.init(library: library, settings: settings) } }

    /// Throws unless the service that takes this key accepts it. One whose allowance is spent is still a good key.
    func testKey(_ setting: Setting) async throws {
        do {
            try await all.first { $0.profile.key?.setting == setting }?.testKey()
        } catch let error as ServiceError {
            if error.kind == .quotaSpent || error.kind == .throttled { return }
            let reason =
                error.kind == .badKey
                ? Message("{reason}, so it was not saved", ["reason": error.reason])
                : Message("the key could not be tested, so it was not saved: {reason}", ["reason": error.reason])
            throw LibraryError.invalid(reason.about(error.service), code: error.errorCode)
        }
    }

    /// Nil if the link is no service's.
    func add(link: WebAddress, for user: User) async throws -> AddReport? {
        for service in all {
            if let report = try await service.add(link: link, for: user) { return report }
        }
        return nil
    }

    /// Nil if the item is fetched from its own `mediaURL`.
    func downloadAddress(of item: Item, isForBrowser: Bool = false) async throws -> WebAddress? {
        try await all.first { $0.profile.owns(item) }?.downloadAddress(of: item, isForBrowser: isForBrowser)
    }
}
