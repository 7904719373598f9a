import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct PairTests {
    static let chapters = ["one", "two"].map { name in (0..<60).map { "\(name)\($0 + 100)" } }

    let fixture: Fixture
    let shelf: TemporaryFolder
    let book: LibraryItem
    let audiobook: LibraryItem

    init() async throws {
        fixture = try Fixture()
        shelf = try TemporaryFolder()
        try shelf.write(
            epub(title: "Tide", chapters: Self.chapters.map { "<p>\($0.joined(separator: " "))</p>" }), to: "Tide.epub")
        try shelf.write(wave(seconds: 100, level: 200), to: "Tide/1.wav")
        _ = try await fixture.library.folders.add(shelf.path, shared: true, as: .owner)
        try await fixture.library.audiobookProber.catchUp()
        book = try await fixture.items.all(ItemQuery(kind: .book))[0]
        audiobook = try await fixture.items.all(ItemQuery(kind: .audiobook))[0]
        try await fixture.perform(.pair(audiobook: audiobook.id), on: book)
    }

    var pairs: Pairs { fixture.library.pairs(of: .owner) }

    @Test func eachNamesTheOtherWhileBothAreThere() async throws {
        #expect(
            try await [fixture.reread(book).pairedWith, fixture.reread(audiobook).pairedWith] == [
                audiobook.id, book.id,
            ])
        try await fixture.perform(.remove, on: audiobook)
        #expect(try await fixture.reread(book).pairedWith == nil)
        try await fixture.perform(.restore, on: audiobook)
        #expect(try await fixture.reread(book).pairedWith == audiobook.id)
        try await fixture.perform(.pair(audiobook: nil), on: book)
        #expect(try await fixture.reread(audiobook).pairedWith == nil)
    }

    @Test func onlyABookIsPairedAndOnlyWithAnAudiobook() async throws {
        for (item, other) in [(book.id, book.id), (audiobook.id, audiobook.id), (book.id, "none")] {
            #expect(
                try await fixture.send("pair", #""item": "\#(item)", "audiobook": "\#(other)""#).status == .rejected)
        }
    }

    @Test func aPairIsOneUsersOwnAndIsExported() async throws {
        let guest = try await fixture.guest()
        _ = try await fixture.library.folders.rescan()
        #expect(try await fixture.library.items(of: guest).item(audiobook.id).pairedWith == nil)

        let copy = try await fixture.copiedByExport(serving: feed())
        #expect(
            try await copy.items.all(ItemQuery(kind: .book))[0].pairedWith
                == copy.items.all(ItemQuery(kind: .audiobook))[0].id)
    }

    @Test func withNoEngineOrAFailingOneAJumpIsAnEstimate() async throws {
        let plain = try await pairs.jump(from: BookLocation(section: 1), in: book.id)
        #expect(plain.estimate && plain.error == nil && abs(plain.seconds - 50) < 1)

        try await fixture.library.settings.update([.speechURL: "https://speech.example"])
        let failed = try await pairs.jump(fromSeconds: 75, in: audiobook.id)
        #expect(failed.estimate && failed.error != nil && failed.section == 1)
    }

    @Test func whatWasHeardIsKeptForTheNextJump() async throws {
        try await fixture.library.settings.update([.speechURL: "https://speech.example"])
        let segment = #"{"start": 5, "end": 25, "text": "\#(Self.chapters[1].prefix(40).joined(separator: " "))"}"#
        fixture.web.serve("https://speech.example/audio/transcriptions", .text(#"{"segments": [\#(segment)]}"#))
        // The clip is taken from 65 seconds on, so the second chapter is heard to begin at 70.
        #expect(try await pairs.jump(fromSeconds: 80, in: audiobook.id).estimate == false)
        let back = try await pairs.jump(from: BookLocation(section: 1), in: book.id)
        #expect(!back.estimate && abs(back.seconds - 70) < 1)
        #expect(fixture.web.requests("speech.example").count == 1)
    }
}
