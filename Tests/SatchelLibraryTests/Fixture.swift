import Foundation
import SQLite
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

typealias Tag = SatchelModel.Tag

/// A real library in a temporary folder, with a fake web and a clock that tests move.
final class Fixture: Sendable {
    let web = FakeWeb()
    let folder: TemporaryFolder
    let library: Library
    private let clock = TestClock()

    /// - Parameter home: A library to open in place of a new one.
    init(home: String? = nil) throws {
        folder = try TemporaryFolder()
        var library = try Library(path: home ?? folder.path + "/home", client: web.client) { [clock] in clock.now }
        library.retryPolicy = .never
        self.library = library
    }

    var now: Date { library.now() }
    var items: Items { library.items(of: .owner) }

    func advance(by seconds: TimeInterval) {
        clock.advance(by: seconds)
    }

    func guest() async throws -> User {
        try await library.database.write { try $0.run("INSERT INTO user (name) VALUES ('guest')") }
        return try await library.users.named("guest")
    }

    @discardableResult
    func add(_ arguments: String..., as user: User = .owner) async throws -> AddReport {
        try await library.importer(for: user).add(arguments.map(Source.init(argument:)))
    }

    /// Publishes a feed, adds it, and returns its episodes, newest first.
    @discardableResult
    func subscribe(_ reply: Reply, at url: String = feedURL, as user: User = .owner) async throws -> [LibraryItem] {
        web.serve(url, reply)
        let show = try #require(await add(url, as: user).entries.first?.item)
        return try await library.items(of: user).all(ItemQuery(parent: show.id))
    }

    /// Publishes a new version of the feed, if given, and refreshes. Returns the errors.
    @discardableResult
    func refresh(_ reply: Reply? = nil, _ selection: Subscriptions.Selection = .all, force: Bool = false) async throws
        -> String
    {
        if let reply { web.serve(feedURL, reply) }
        return try await library.subscriptions(of: .owner).refresh(selection, force: force).compactMap(\.error).map {
            "\($0)"
        }.joined()
    }

    func shows() async throws -> [LibraryItem] { try await items.all(ItemQuery(kind: .show)) }
    func episodes() async throws -> [LibraryItem] { try await items.all(ItemQuery(kind: .episode)) }
    func reread(_ item: LibraryItem) async throws -> LibraryItem { try await items.item(item.id) }

    func perform(_ actions: Action..., on item: LibraryItem, as user: User = .owner) async throws {
        try await library.changes(of: user).perform(actions, on: [item.id])
    }

    /// The file's bytes, or the error.
    func download(_ item: LibraryItem, using library: Library? = nil) async throws -> (bytes: [UInt8]?, error: String) {
        let downloads = (library ?? self.library).downloads(of: .owner)
        let (done, failures) = try await downloads.run(downloads.enqueue(item.id))
        return (try done.first.map { try contents(ofFile: $0.file) }, failures.map(\.description).joined())
    }

    func count(_ sql: SQL) async throws -> Int? {
        try await library.database.read { try $0.value("SELECT count(*) FROM \(sql)") }
    }
}

extension [LibraryItem] {
    var titles: [String] { map(\.title) }
}

extension Changes {
    func apply(_ changes: [Change]) async throws -> [Change.Status] {
        try await write { writer in changes.map { (try? writer.apply($0)) ?? .rejected } }
    }
}
