import Observation
import TestSupport
import Testing

@testable import SatchelKit

@MainActor
struct SearchModelTests {
    struct Word: Identifiable, Sendable {
        let id: String
    }

    struct Failure: Error {}

    /// A request that ends only when the test answers it, even if it has been cancelled.
    struct Request: Sendable {
        let query: String
        let cursor: String?
        let answer: CheckedContinuation<Page<Word>, any Error>
    }

    let clock = ManualClock()
    let requests = Recorder<Request>()
    /// For each request that has ended, whether it was cancelled.
    let endings = Recorder<Bool>()

    func model(minimumLength: Int = 3, debounce: Duration? = nil) -> SearchModel<Word> {
        SearchModel(minimumLength: minimumLength, debounce: debounce, clock: clock) { [requests, endings] query in
            Pages { cursor in
                defer { endings.record(Task.isCancelled) }
                return try await withCheckedThrowingContinuation {
                    requests.record(Request(query: query, cursor: cursor, answer: $0))
                }
            }
        }
    }

    /// Waits for a request, answers it, and lets the model take the answer. With no words, it fails.
    func answer(_ index: Int, with words: [String]?, next: String? = nil) async throws {
        try #require(await eventually { requests.values.count > index })
        let count = endings.values.count
        requests.values[index].answer.resume(
            with: words.map { .success(Page(items: $0.map(Word.init), next: next)) } ?? .failure(Failure()))
        try #require(await eventually { endings.values.count > count })
    }

    func shown(by model: SearchModel<Word>) -> String {
        switch model.state {
        case .idle: "idle"
        case .loading: "loading"
        case .results(let words): words.map(\.id).joined(separator: " ")
        case .failure: "failure"
        }
    }

    func comesToShow(_ text: String, _ model: SearchModel<Word>) async throws -> Bool {
        try await eventually { shown(by: model) == text }
    }

    @Test func searchesOnceTypingPauses() async throws {
        let model = model(debounce: .milliseconds(300))
        model.query = "mo"
        for (count, text) in zip(1..., ["mot", " moth "]) {
            model.query = text
            try #require(await eventually { clock.sleeps.values.count == count })
            clock.advance(by: .milliseconds(299))
        }
        #expect(shown(by: model) == "idle")
        clock.advance(by: .milliseconds(1))
        try await answer(0, with: ["hawk"])
        #expect(try await comesToShow("hawk", model))
        #expect(requests.values.map(\.query) == ["moth"])
        model.query = "m"
        #expect(shown(by: model) == "idle")
    }

    @Test func withoutADebounceOnlySubmitSearches() async throws {
        let model = model(minimumLength: 0)
        for text in ["moth", ""] { model.query = text }
        let changes = Recorder<Bool>()
        withObservationTracking {
            _ = model.state
        } onChange: {
            changes.record(true)
        }
        model.submit()
        #expect(shown(by: model) == "loading" && changes.values == [true])
        try await answer(0, with: [])
        #expect(try await comesToShow("", model))
        #expect(requests.values.map(\.query) == [""] && clock.sleeps.values.isEmpty)
    }

    @Test(arguments: 0..<6 as Range<UInt64>)
    func onlyTheNewestAnswerShowsInWhateverOrderTheyCome(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let model = model()
        var searches: [Task<Void, Never>] = []
        for index in 0..<4 {
            model.query = "query \(index)"
            model.submit()
            searches.append(try #require(model.task))
            try #require(await eventually { requests.values.count > index })
        }
        var expected = "loading"
        for index in (0..<4).shuffled(using: &random) {
            try await answer(index, with: index == 1 ? nil : ["answer\(index)"])
            await searches[index].value
            if index == 3 { expected = "answer3" }
            #expect(shown(by: model) == expected)
        }
        #expect(endings.values.count { $0 } == 3)
    }

    @Test func aFurtherPageAppendsAndItsFailureKeepsTheResults() async throws {
        let model = model()
        model.query = "moth"
        model.submit()
        try await answer(0, with: ["a", "b"], next: "2")
        try #require(await eventually { model.canLoadMore })
        for _ in 1...2 { model.loadMore() }
        try await answer(1, with: nil)
        #expect(try await eventually { model.loadMoreError is Failure && !model.isLoadingMore })
        #expect(shown(by: model) == "a b")

        model.loadMore()
        try await answer(2, with: ["b", "c"])
        #expect(try await comesToShow("a b c", model))
        #expect(requests.values.map(\.cursor) == [nil, "2", "2"] && !model.canLoadMore)
    }

    @Test func aPageOfTheOldQueryIsNotAddedToTheNew() async throws {
        let model = model()
        model.query = "moth"
        model.submit()
        try await answer(0, with: ["a"], next: "2")
        try #require(await eventually { model.canLoadMore })
        model.loadMore()
        try #require(await eventually { requests.values.count == 2 })
        model.submit()
        try await answer(1, with: ["stale"])
        try await answer(2, with: nil)
        #expect(try await comesToShow("failure", model))
        #expect(endings.values == [false, true, false] && !model.isLoadingMore)
    }
}
