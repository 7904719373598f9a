import Foundation
import SatchelBase
import SatchelModel
import Testing

struct CodingTests {
    static let noteID = "0b6f6c1e-3f4a-4d0c-9d55-6c1f0e2a7b11"

    func roundTrip<Value: Codable>(_ value: Value) throws -> Value {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        return try decoder.decode(Value.self, from: JSONEncoder.satchel().encode(value))
    }

    @Test(
        arguments: [
            .tag(.favorite), .untag(.favorite), .position(seconds: 1.5), .played(true), .played(false), .queue(rank: 2),
            .queue(rank: nil), .unqueue, .dismiss, .undismiss, .remove, .restore, .hideShorts(true), .hideShorts(false),
            .rules(DownloadRules(fetchNewest: 2, deleteAfterPlaying: true)),
            .location(BookLocation(section: 3, offset: 4)),
            .note(id: noteID, nil),
        ] as [Action])
    func anActionIsReadAsItWasWritten(action: Action) throws {
        #expect(try roundTrip(action) == action)
    }

    @Test func aLibraryItemIsReadAsItWasWritten() throws {
        var details = BookDetails()
        details.pageCount = 12
        var book = Item(kind: .book, title: "Moths")
        book.creators = ["Lamp Studio"]
        book.published = Date(timeIntervalSince1970: 1_700_000_000)
        book.details = .book(details)
        var item = LibraryItem(id: "k3x9", metadata: book)
        item.state.tags = [.favorite]
        item.state.location = BookLocation(section: 1)
        item.state.isPlayed = true
        item.download = DownloadStatus(state: .paused)
        #expect(try roundTrip(item) == item)
        #expect(try roundTrip(book) == book)
    }
}
