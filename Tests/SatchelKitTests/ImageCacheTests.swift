import Foundation
import SatchelKit
import TestSupport
import Testing

struct ImageCacheTests {
    let web = FakeWeb()
    let folder: TemporaryFolder
    let urls = (0..<4).map { "https://cdn.example/\($0).png" }

    init() throws {
        folder = try TemporaryFolder()
        for url in urls { web.serve(url, .file(image(count: 1000))) }
    }

    func newCache(byteLimit: Int = 100_000) -> ImageCache {
        ImageCache(client: web.client, folder: URL(filePath: folder.path), byteLimit: byteLimit)
    }

    var fetchCounts: [Int] { urls.map { web.requests($0).count } }

    @Test func fetchesOnceHoweverManyAskAndKeepsItOnDisk() async throws {
        let cache = newCache()
        let thumbnail = ImageCache.Variant(name: "small") { $0.prefix(10) }
        let sizes = try await withThrowingTaskGroup { group in
            for index in 0..<20 {
                group.addTask { try await cache.image(at: urls[0], variant: index < 10 ? thumbnail : nil).count }
            }
            return try await group.reduce(0, +)
        }
        #expect(sizes == 10 * 10 + 10 * 1000)
        #expect(try await Array(newCache().image(at: urls[0])) == image(count: 1000))
        #expect(fetchCounts == [1, 0, 0, 0])
    }

    @Test func showsAPlaceholderOnlyWhileThereIsNoImage() async {
        let cache = newCache()
        let states = { (url: String) in
            await cache.states(of: url).reduce(into: []) { $0.append("\($1)".prefix { $0 != "(" }) }
        }
        #expect(await states(urls[0]) == ["placeholder", "loaded"])
        #expect(await states(urls[0]) == ["loaded"])
        #expect(await states("https://cdn.example/none.png") == ["placeholder", "failed"])
    }

    @Test func dropsWhatWasUsedLongestAgo() async throws {
        let cache = newCache(byteLimit: 3500)
        for index in [0, 1, 2, 0, 3, 0, 2, 1] {
            _ = try await cache.image(at: urls[index])
            // File times move in ticks of up to 10 ms.
            try await Task.sleep(for: .milliseconds(20))
        }
        #expect(fetchCounts == [1, 2, 1, 1])
    }

    @Test func flushesOneOrAll() async throws {
        let cache = newCache()
        let loadTwo = { for url in urls.prefix(2) { _ = try await cache.image(at: url) } }
        try await loadTwo()
        await cache.flush(urls[0])
        try await loadTwo()
        #expect(fetchCounts == [2, 1, 0, 0])
        await cache.flushAll()
        try await loadTwo()
        #expect(fetchCounts == [3, 2, 0, 0])
    }

    @Test func whatIsNotAnImageIsRefusedAndNotKept() async throws {
        let cache = newCache()
        web.serve(urls[0], .text("<svg onload='x()'/>"), .file(image()))
        await #expect(throws: ImageCache.NotAnImage.self) { try await cache.image(at: urls[0]) }
        #expect(try await Array(cache.image(at: urls[0])) == image())
    }
}
