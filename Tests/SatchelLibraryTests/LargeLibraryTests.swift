import SQLite
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// What keeps the cost of a page from growing with the library.
struct LargeLibraryTests {
    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func noListScansOrSorts() async throws {
        let show = try await fixture.subscribe(feed(episode(1)))[0].parent
        let scopes =
            [ItemQuery(), ItemQuery(kind: .episode), ItemQuery(tag: .favorite), ItemQuery(parent: show)]
            + [ItemQuery(kind: .episode, tag: .favorite, parent: show)]
            + ItemQuery.Shelf.allCases.map { ItemQuery(shelf: $0) }
        for var query in scopes {
            for filter in [nil] + ItemQuery.Filter.allCases {
                // The other orders sort one show's episodes, or the shows.
                for order in [ItemQuery.Order.newest, .oldest, .title] {
                    for cursor in [nil, "1_1"] {
                        (query.filter, query.order, query.cursor) = (filter, order, cursor)
                        let plan = try await plan(of: query)
                        // Downloads are few, and are sorted rather than looked for among everything.
                        let growing = plan.filter { $0.hasPrefix("SCAN") || $0.contains("TEMP B-TREE") }
                        #expect(growing.isEmpty || growing[0].hasPrefix("SCAN f") && filter == .downloaded, "\(plan)")
                    }
                }
            }
        }
    }

    /// A partial index on a column that a statement binds makes SQLite compile the statement at every use.
    @Test func applyingAChangeCompilesNothingAgain() async throws {
        let episode = try await fixture.subscribe(feed(episode(1)))[0]
        let counts = try await fixture.library.changes(of: .owner).write { writer in
            let key = try #require(try writer.db.locate(episode.id, for: .owner)?.key)
            return try (0..<3).map { round in
                for action in [Action.position(seconds: Double(round)), .played(true), .tag(.favorite)] {
                    try writer.perform(action, on: key)
                }
                return writer.db.recompilationCount
            }
        }
        #expect(counts[2] == counts[1])
    }

    @Test(arguments: ItemQuery.Shelf.allCases)
    func aShelfHasAnIndexOfItsOwn(shelf: ItemQuery.Shelf) async throws {
        let plan = try await plan(of: ItemQuery(shelf: shelf))
        let index = shelf == .queue ? "list_entry_in_order" : "user_item_\(shelf)"
        #expect(plan.first?.contains(index) == true, "\(plan)")
        #expect(!plan.contains { $0.hasPrefix("SCAN") || $0.contains("TEMP B-TREE") }, "\(plan)")
    }

    @Test func aKindWithinATagIsReadFromTheSideThatIsSmall() async throws {
        let episodes = try await fixture.subscribe(feed((1...1001).map { episode($0, day: 1) }.joined()))
        let show = try #require(episodes[0].parent)
        try await fixture.library.changes(of: .owner).perform([.tag(.favorite)], on: [episodes[0].id, show])
        for (kind, table, id) in [(Item.Kind.episode, "t", episodes[0].id), (.show, "u", show)] {
            let query = ItemQuery(kind: kind, tag: .favorite)
            #expect(try await plan(of: query).first?.hasPrefix("SEARCH \(table) ") == true)
            #expect(try await fixture.items.all(query).map(\.id) == [id])
        }
    }

    @Test func aRefreshWritesOnlyWhatHasChanged() async throws {
        func rowsWritten(byAddingOneTo count: Int) async throws -> Int64 {
            let (fixture, old) = (try Fixture(), (1...count).map { episode($0, day: 1) }.joined())
            try await fixture.subscribe(feed(old))
            let rowsSoFar = { try await fixture.library.database.writeInBulk { $0.changeCount } }
            let before = try await rowsSoFar()
            try await fixture.refresh(feed(episode(0, day: 2), old))
            #expect(try await fixture.episodes().count == count + 1)
            return try await rowsSoFar() - before
        }
        let few = try await rowsWritten(byAddingOneTo: 2)
        let many = try await rowsWritten(byAddingOneTo: 200)
        #expect(few > 0 && many <= few + 5)
    }

    @Test func tagCountsFollowEveryChange() async throws {
        let users = [.owner, try await fixture.guest()]
        let episodes = try await fixture.subscribe(feed((1...4).map { episode($0) }.joined()))
        try await fixture.add(feedURL, as: users[1])
        let items = try await episodes + fixture.shows()
        let tags = try [Tag.favorite, Tag(validating: "owls")]
        var random = SeededRandom(seed: 11)
        for _ in 1...150 {
            let (user, tag) = (random.pick(users), random.pick(tags))
            let action = random.pick([Action.tag(tag), .tag(tag), .untag(tag), .remove, .restore, .restore])
            let id = random.pick(items).id
            try await fixture.library.changes(of: user).write { writer in
                try writer.perform(action, on: #require(try writer.db.locate(id, for: user)).key)
            }
            try await expectCountsToMatchLists(of: users)
        }
    }

    @Test func countsAndSearchesSurviveAMergeOfShows() async throws {
        let newURL = "https://new.example/show.xml"
        let old = try await fixture.subscribe(feed(episode(1), episode(2)))
        let show = try await fixture.subscribe(feed(episode(2), episode(3)), at: newURL)[0].parent
        try await fixture.subscribe(feed(episode(4)), at: "https://other.example/show.xml")
        try await fixture.library.changes(of: .owner).perform([.tag(.favorite)], on: old.map(\.id))
        try await fixture.refresh(.redirect(301, to: newURL))
        #expect(try await fixture.items.tags() == [TagCount(name: .favorite, count: 2)])
        #expect(
            try await fixture.items.all(ItemQuery(parent: show, text: "moths")).titles
                == ["Episode 3", "Episode 2", "Episode 1"])
        #expect(try await fixture.items.all(ItemQuery(tag: .favorite, text: "mot")).count == 2)
    }

    @Test func theLabelsOfTheIndexCannotBeSearchedFor() async throws {
        try await fixture.subscribe(feed(episode(7)))
        #expect(try await fixture.items.all(ItemQuery(text: "§1")).isEmpty)
        #expect(try await fixture.items.all(ItemQuery(kind: .show, text: "episode")).isEmpty)
    }

    @Test func compactingLeavesFewerSegmentsAndTheSameResults() async throws {
        try await fixture.subscribe(feed(episode(0)))
        for number in 1...12 { try await fixture.refresh(feed(episode(number))) }
        let segments = { try await fixture.count("(SELECT DISTINCT segid FROM text_search_idx)") ?? 0 }
        let before = try await segments()
        try await fixture.library.searchIndex.compact()
        #expect(try await segments() < before / 2)
        #expect(try await fixture.items.all(ItemQuery(text: "moths")).count == 13)
    }

    private func expectCountsToMatchLists(of users: [User]) async throws {
        for items in users.map(fixture.library.items) {
            let listed = Dictionary(grouping: try await items.all(ItemQuery()).flatMap(\.tags)) { $0 }
            let expected = listed.map { TagCount(name: $0, count: $1.count) }.sorted { $0.name < $1.name }
            #expect(try await items.tags() == expected)
        }
    }

    private func plan(of query: ItemQuery) async throws -> [String] {
        try await fixture.items.read { reader in
            try reader.db.all("EXPLAIN QUERY PLAN \(try ItemListing(reader, query).statement())") { row in
                (1...4).compactMap { _ in row.optional(String.self) }.joined()
            }
        }
    }
}
