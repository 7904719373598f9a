import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

extension Fixture {
    /// Sends one change as a client would.
    ///
    /// - Parameter fields: The members of a JSON object, beside its id, time and type.
    @discardableResult
    func send(_ type: String, _ fields: String, id: UUID = UUID(), secondsAgo: Double = 0, as user: User = .owner)
        async throws -> ReceivedChange.Receipt
    {
        advance(by: 1)
        let at = (now - secondsAgo).formatted(.iso8601)
        let json = #"{"id": "\#(id)", "at": "\#(at)", "type": "\#(type)", \#(fields)}"#
        let change = try JSONDecoder().decode(ReceivedChange.self, from: Data(json.utf8))
        return try await library.changes(of: user).receive([change], shiftedBy: 0)[0]
    }

    /// Another library that has read this one's export, and can reach the same feed.
    func copiedByExport(serving reply: Reply) async throws -> Fixture {
        let copy = try Fixture()
        copy.advance(by: now.timeIntervalSince(copy.now) + 1)
        copy.web.serve(feedURL, reply)
        let path = folder.path + "/export.json"
        try await Data(exportedText().utf8).write(to: URL(filePath: path))
        #expect(try await copy.add(path).failures.isEmpty)
        return copy
    }

    func exportedText() async throws -> String {
        var export = Data()
        try await library.exporter(for: .owner).json { export += $0 }
        return String(decoding: export, as: UTF8.self)
    }
}
