import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

/// The server's side of Tests/Cases/offline.json. Tests/Web runs the same cases through the offline app's code.
struct OfflineAgreementTests {
    private typealias Object = [String: Any]

    let fixture: Fixture

    init() throws {
        fixture = try Fixture()
    }

    @Test func changes() async throws {
        let cases = try cases()
        let start = try #require((cases["start"] as? String).flatMap(Timestamp.parseISO8601))
        for (number, example) in try #require(cases["changes"] as? [Object]).enumerated() {
            let item = try await newItem(of: #require(example["kind"] as? String), number: number)
            let changes = try #require(example["changes"] as? [Object]).enumerated().map { second, fields in
                let common = [
                    "id": UUID().uuidString, "item": item.id, "at": (start + Double(second)).formatted(.iso8601),
                ]
                return try json(fields.merging(common) { $1 })
            }
            #expect(try await fixture.send(changes).allSatisfy { $0 == .applied })
            let shown = try await JSONEncoder.satchel().encode(fixture.reread(item))
            let actual = try #require(JSONSerialization.jsonObject(with: shown) as? Object)
            for (field, value) in try #require(example["expected"] as? Object) {
                #expect(try json(actual[field] ?? NSNull()) == json(value), "\(example["name"] ?? ""): \(field)")
            }
        }
    }

    @Test func searches() async throws {
        for (number, example) in try #require(cases()["searches"] as? [Object]).enumerated() {
            let item = try await newEpisode(number, title: #require(example["title"] as? String))
            for (list, isFound) in [("finds", true), ("misses", false)] {
                for query in try #require(example[list] as? [String]) {
                    let found = try await fixture.items.all(ItemQuery(parent: item.parent, text: query))
                    #expect(found.isEmpty != isFound, "\(query) in \(item.title)")
                }
            }
        }
    }

    private func cases() throws -> Object {
        let file = URL(filePath: #filePath).appending(path: "../../Cases/offline.json").standardized
        return try #require(JSONSerialization.jsonObject(with: Data(contentsOf: file)) as? Object)
    }

    private func json(_ value: Any) throws -> String {
        let data = try JSONSerialization.data(withJSONObject: value, options: [.sortedKeys, .fragmentsAllowed])
        return String(decoding: data, as: UTF8.self)
    }

    private func newItem(of kind: String, number: Int) async throws -> LibraryItem {
        switch kind {
        case "book":
            let file = epub(title: "Book \(number)")
            return try #require(await fixture.library.importer(for: .owner).add(upload: file).entries.first?.item)
        case "place": return try await fixture.checkIn("Place \(number)")
        default: return try await newEpisode(number, title: "Moths")
        }
    }

    private func newEpisode(_ number: Int, title: String) async throws -> LibraryItem {
        let entry = episode(number, title: "<![CDATA[\(title)]]>", notes: "")
        return try #require(await fixture.subscribe(feed(entry), at: "https://feeds.example/\(number)").first)
    }
}
