import Foundation
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct RenditionTests {
    @Test func itIsWaitingBetweenItsOriginalsArrivalAndTheEndOfThatDownload() async throws {
        let fixture = try Fixture()
        let item = try await fixture.subscribe(feed(episode(1)))[0]
        let effects = SoundEffects(trimsSilence: true, boostsVoice: false)
        let playback = fixture.library.playback(for: .owner)
        #expect(try await playback.requestRendition(of: item.id, with: effects) == .waiting)

        let folder = fixture.library.folder
        let file = ItemFile(path: "arrived.mp3", size: 1, origin: .download)
        try Data([1]).write(to: URL(filePath: folder.path(file.path)))
        let hasOriginal = try await fixture.library.database.write { db in
            let key = try ItemReader(db: db, user: .owner, folder: folder).key(of: item.id)
            try FileStore(db: db).add(file, to: key, at: fixture.now)
            return try RenditionStore(db: db, folder: folder).original(of: key) != nil
        }
        #expect(hasOriginal)
        #expect(try await playback.rendition(of: item.id, with: effects) == .waiting)
    }
}
