import Foundation
import Testing

@testable import SatchelLibrary

struct ScratchTests {
    @Test func aSweepDeletesWhatAKilledProcessLeftAndSparesWhatIsInUse() async throws {
        let fixture = try Fixture()
        let folder = fixture.library.folder
        let recent = try folder.makeScratchFolder()
        let longInUse = try WorkFolder(in: folder.scratch)
        let abandonedFolder = try folder.makeScratchFolder()
        let abandonedFile = folder.scratch + "/picture"
        for path in [abandonedFolder + "/book.epub", abandonedFile] { try File.write([1], to: path) }
        for path in [longInUse.path, abandonedFolder, abandonedFile] {
            try FileManager.default.setAttributes([.modificationDate: Date() - 2 * 86_400], ofItemAtPath: path)
        }

        try await fixture.library.housekeeping.sweep()
        #expect(Set(File.names(in: folder.scratch)) == [File.name(of: recent), File.name(of: longInUse.path)])
    }
}
