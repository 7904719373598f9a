import Foundation
import SatchelBase
import SatchelKit
import SatchelModel
import TestSupport
import Testing

@testable import SatchelLibrary

struct DownloadTests {
    static let media = "https://cdn.example/1.mp3"
    static let (original, otherAdverts) = (audio(seed: 1), audio(seed: 2))

    let fixture: Fixture
    let item: LibraryItem
    var web: FakeWeb { fixture.web }
    var ranges: [String?] { web.requests(".mp3").map { $0.headers["Range"] } }

    init() async throws {
        fixture = try Fixture()
        item = try await fixture.subscribe(feed(episode(1)))[0]
    }

    @Test(arguments: [FetchError.Cause.cutOff, .timedOut(.seconds(15))])
    func resumesAfterEachInterruption(cause: FetchError.Cause) async throws {
        web.serve(
            Self.media, Reply.file(Self.original).cut(after: 8000, by: cause),
            Reply.file(Self.original).cut(after: 100), .file(Self.original))
        #expect(try await fixture.download(item).bytes == Self.original)
        #expect(ranges.first == .some(nil) && ranges.dropFirst().allSatisfy { $0 == "bytes=8000-" })
        #expect(File.names(in: fixture.library.folder.partials).isEmpty)
        #expect(try await fixture.count("job WHERE kind = 'download'") == 0)
    }

    @Test(arguments: [
        Reply.file(otherAdverts), Reply(otherAdverts), .text("<html>Oops</html>"), .text("", status: 416),
        partial(otherAdverts[8000...], "8000-19999/20000", etag: "\"other\""),
        partial(otherAdverts[7000...], "7000-19999/20000"),
        partial(otherAdverts[8000...], "8000-20099/20100"), partial("<!DOCTYPE html>".utf8, "8000-19999/20000"),
        Reply(otherAdverts, status: 206),
    ])
    func anyDoubtAboutAResumeStartsAgain(answer: Reply) async throws {
        web.serve(
            Self.media, Reply(Self.original, headers: ["ETag": "\"v1\""]).cut(after: 8000), answer,
            .file(Self.otherAdverts))
        #expect(try await fixture.download(item).bytes == Self.otherAdverts)
        #expect(web.requests(".mp3")[1].headers["If-Range"] == "\"v1\"")
        #expect(ranges.dropFirst(2).allSatisfy { $0 == nil })
    }

    static func partial(_ bytes: some Sequence<UInt8>, _ range: String, etag: String = "\"v1\"") -> Reply {
        Reply(bytes, status: 206, headers: ["Content-Range": "bytes \(range)", "ETag": etag])
    }

    @Test(
        arguments: [
            (["ETag": "W/\"v1\""], false), ([:], false), (["Last-Modified": "Tue, 05 Mar 2024 10:00:00 GMT"], true),
            (["Last-Modified": "Tue, 05 Mar 2024 10:00:00 GMT", "Date": "Tue, 05 Mar 2024 10:00:00 GMT"], false),
        ] as [(HTTPHeaders, Bool)])
    func resumesOnlyWithAStrongValidator(headers: HTTPHeaders, resumes: Bool) async throws {
        web.serve(Self.media, Reply(Self.original, headers: headers).cut(after: 8000), Reply(Self.original))
        #expect(try await fixture.download(item).bytes == Self.original)
        #expect(ranges == [nil, resumes ? "bytes=8000-" : nil])
    }

    @Test(arguments: [
        (Reply.text("\n<!DOCTYPE html>Expired"), "a web page"), (.text(#"{"error": "expired"}"#), "a text message"),
        (.text(""), "an empty file"), (Reply([0xFF, 0xFE] + "<html>".utf8.flatMap { [$0, 0] }), "a web page"),
        (.text("#EXTM3U\n"), "playlist"), (.text("", status: 403), "HTTP 403"), (.text("", status: 404), "HTTP 404"),
        (.text("", status: 429, headers: ["Retry-After": "3600"]), "60 minutes"),
    ])
    func aRefusalIsNamedAndNotRepeated(reply: Reply, words: String) async throws {
        web.serve(Self.media, reply)
        let error = try await fixture.download(item).error
        #expect(error.contains(words) && error.contains(Self.media))
        #expect(ranges.count == 1)
        #expect(try await fixture.reread(item).file == nil)
    }

    @Test func namesTheHopThatFailed() async throws {
        web.serve(Self.media, .redirect(302, to: "http://track.example/a%2Fb?x=%3D"))
        web.serve("http://track.example/a%2Fb?x=%3D", .redirect(307, to: "https://gone.example/1"))
        web.serve("https://gone.example/1") { throw FetchError($0.address, .unknownHost) }
        #expect(
            try await fixture.download(item).error.contains("https://gone.example/1: the host name could not be found"))
    }

    @Test func aStalledDownloadGivesUpStaysQueuedAndIsFinishedByANewProcess() async throws {
        let stall = FetchError.Cause.timedOut(.seconds(15))
        web.serve(
            Self.media, Reply.file(Self.original).cut(after: 8000, by: stall),
            Reply.file(Self.original).cut(after: 0, by: stall), .file(Self.original))
        #expect(try await fixture.download(item).error.contains("stalled"))
        #expect(try await fixture.reread(item).file == nil)

        let downloads = try Library(path: fixture.library.folder.root, client: web.client).downloads(of: .owner)
        let done = try await downloads.run(downloads.queued()).done
        #expect(try contents(ofFile: done.first?.file) == Self.original)
        #expect(web.statuses(".mp3") == [200, 206, 206])
    }

    @Test func anEpisodeHasOneJobAndOneTransfer() async throws {
        web.serve(Self.media, .file(Self.original))
        for _ in 1...2 { _ = try await fixture.library.downloads(of: .owner).enqueue(item.id) }
        try await fixture.refresh(force: true)
        #expect(try await fixture.count("job WHERE kind = 'download'") == 1)
        async let (first, second) = (fixture.download(item), fixture.download(item))
        #expect(try await [first.bytes, second.bytes] == [Self.original, Self.original])
        #expect(ranges.count == 1)
    }

    @Test(arguments: [0, 5, 900_000])
    func theFeedsLengthIsOnlyAHint(claimed: Int) async throws {
        try await fixture.refresh(feed(episode(1, length: claimed)))
        web.serve(Self.media, .file(Self.original))
        _ = try await fixture.download(item)
        #expect(try await fixture.reread(item).fileBytes == 20_000)
    }

    @Test func aBodyWithNoLengthThatFallsShortOfTheHintIsFetchedAgain() async throws {
        try await fixture.refresh(feed(episode(1, length: 20_000)))
        var (short, whole) = (Reply(Self.original[..<19_999]), Reply(Self.original))
        (short.statesLength, whole.statesLength) = (false, false)
        web.serve(Self.media, short, whole)
        #expect(try await fixture.download(item).bytes == Self.original)
    }

    @Test func aFullDiskPausesTheQueueAndSaysWhy() async throws {
        let episodes = try await fixture.subscribe(feed((1...6).map { episode($0) }.joined()), at: "https://b.example/")
        for number in 1...6 { web.serve("https://cdn.example/\(number).mp3", .file(Self.original)) }
        var library = fixture.library
        library.diskReserve = 1 << 60
        let downloads = library.downloads(of: .owner)
        let failures = try await downloads.run(downloads.enqueue(episodes[0].parent ?? "", newest: 6)).failures
        #expect(failures.first?.description.contains("not enough disk space") == true)
        #expect(ranges.count <= Downloads.perHost)
        #expect(try await fixture.library.downloads(of: .owner).run(downloads.queued()).done.count == 6)
    }

    @Test func abandonedPartsAreSweptButNotOnesInUse() async throws {
        let folder = fixture.library.folder
        let busy = try #require(try PartialFile(claiming: "busy", in: folder))
        _ = try await fixture.library.downloads(of: .owner).enqueue(item.id)
        for id in ["busy", "stray", item.id] { try fixture.folder.write([1], to: "home/partial/\(id).part") }
        let parts = { Set(File.names(in: folder.partials).filter { $0.hasSuffix(".part") }) }
        fixture.advance(by: Date().timeIntervalSince(fixture.now))
        try await fixture.library.housekeeping.sweep()
        #expect(parts() == ["busy.part", item.id + ".part"])
        fixture.advance(by: 8 * 86_400)
        try await fixture.library.housekeeping.sweep()
        #expect(parts() == ["busy.part"])
        withExtendedLifetime(busy) {}
    }

    @Test func aFileGoesWithItsLastUserAndComesBackIfDeletedByHand() async throws {
        web.serve(Self.media, .file(Self.original))
        let guest = try await fixture.guest()
        try await fixture.add(feedURL, as: guest)
        _ = try await fixture.download(item)
        let path = try #require(await fixture.reread(item).file)
        try File.delete(path)
        #expect(try await fixture.download(item).bytes == Self.original)
        for (user, grace, isKept) in [(User.owner, 0, true), (guest, 600, true)] {
            try await fixture.perform(.remove, on: item, as: user)
            try await fixture.library.housekeeping.sweep(grace: .seconds(grace))
            #expect(File.exists(path) == isKept)
        }
        try await fixture.library.housekeeping.sweep()
        #expect(!File.exists(File.parent(of: path)))
    }

    @Test func filesHaveAShowFolderADatedTitleAnIDAndTheRealExtension() async throws {
        web.serve(Self.media, .file([0, 0, 0, 32] + "ftypM4A ".utf8 + Self.original))
        _ = try await fixture.download(item)
        let expected = "Podcasts/Night Garden [\(item.parent ?? "")]/2024-03-01 Episode 1 [\(item.id)].m4a"
        #expect(try await fixture.reread(item).file == fixture.library.folder.path(expected))
    }

    @Test func anyTitleGivesASafeName() {
        var random = SeededRandom(seed: 8)
        let pieces = ["..", "/", "\\", "\n", "\0", "-", " ", "長", "👨‍👩‍👧", "e\u{301}", "\u{301}", "\u{202E}", ":"]
        for _ in 1...300 {
            var episode = item
            (episode.metadata.title, episode.metadata.parentTitle) = (
                random.text(of: pieces, count: 0...200), random.text(of: pieces, count: 0...200)
            )
            let names = FileNames.path(for: episode, extension: "mp3").utf8.split(separator: 0x2F)
            #expect(names.count == 3)
            #expect(
                names.allSatisfy { $0.count <= 255 && $0.first != 0x2E && !$0.contains { $0 < 0x20 || $0 == 0x5C } })
            #expect(names.last?.reversed().starts(with: "[\(item.id)].mp3".utf8.reversed()) == true)
        }
    }
}
