import Observation
import SatchelBase

/// The state of a search box and its results, for any interface to show.
///
/// Set `query` and show `state`. A newer search cancels the older one, whose answer is never shown.
@MainActor @Observable
public final class SearchModel<Item: Identifiable & Sendable> where Item.ID: Sendable {
    /// What to show.
    public enum State: Sendable {
        /// Nothing has been searched for.
        case idle
        /// The first page is on its way.
        case loading
        /// Every page so far. It is empty if nothing was found.
        case results([Item])
        /// The first page failed. `submit()` tries again.
        case failure(any Error)
    }

    /// The text in the box. Spaces around it do not count.
    public var query = "" {
        didSet { if query.trimmed != oldValue.trimmed { queryChanged() } }
    }

    /// What to show for the latest search.
    public private(set) var state = State.idle
    /// Whether there is a page after the results.
    public var canLoadMore: Bool { rest != nil }
    /// Whether a further page is on its way.
    public private(set) var isLoadingMore = false
    /// Why the latest `loadMore()` failed. The results stay, and calling it again retries.
    public private(set) var loadMoreError: (any Error)?

    private let minimumLength: Int
    private let debounce: Duration?
    private let clock: any Clock<Duration>
    private let search: @MainActor (String) -> Pages<Item>
    private var rest: Pages<Item>.Iterator?
    /// The latest pause or request.
    @ObservationIgnored private(set) var task: Task<Void, Never>?

    /// Makes an idle model.
    ///
    /// - Parameters:
    ///   - minimumLength: A shorter query is not searched for. With 0, an empty one can be.
    ///   - debounce: How long typing must pause before a search starts. With nil only `submit()` starts one, which
    ///     suits a service with a small quota.
    ///   - clock: What the pause is measured by.
    ///   - search: The results for a query.
    public init(
        minimumLength: Int = 1, debounce: Duration?, clock: any Clock<Duration> = ContinuousClock(),
        search: @escaping @MainActor (String) -> Pages<Item>
    ) {
        self.minimumLength = minimumLength
        self.debounce = debounce
        self.clock = clock
        self.search = search
    }

    deinit {
        task?.cancel()
    }

    /// Searches for `query` now.
    public func submit() {
        guard isLongEnough else { return reset() }
        stop()
        (state, rest) = (.loading, nil)
        load(from: search(query.trimmed).makeAsyncIterator(), after: nil)
    }

    /// Adds the next page to the results. It does nothing if there is none, or if one is on its way.
    public func loadMore() {
        guard let rest, !isLoadingMore, case .results(let items) = state else { return }
        (isLoadingMore, loadMoreError) = (true, nil)
        load(from: rest, after: items)
    }

    /// Cancels what is under way and returns to `idle`. The query stays.
    public func reset() {
        stop()
        (state, rest) = (.idle, nil)
    }

    private var isLongEnough: Bool { query.trimmed.count >= minimumLength }

    private func queryChanged() {
        guard isLongEnough else { return reset() }
        guard let debounce else { return }
        // The old results stay in view during the pause, but can no longer grow.
        stop()
        rest = nil
        task = Task { [weak self, clock] in
            try? await clock.sleep(for: debounce)
            if !Task.isCancelled { self?.submit() }
        }
    }

    private func stop() {
        task?.cancel()
        (isLoadingMore, loadMoreError) = (false, nil)
    }

    /// - Parameter shown: The results so far; nil for the first page.
    private func load(from place: Pages<Item>.Iterator, after shown: [Item]?) {
        task = Task { [weak self] in
            var place = place
            do {
                let page = try await place.next()
                guard let self, !Task.isCancelled else { return }
                state = .results((shown ?? []) + (page?.items ?? []))
                (rest, isLoadingMore) = (page?.next == nil ? nil : place, false)
            } catch {
                guard let self, !Task.isCancelled else { return }
                if shown == nil { state = .failure(error) } else { (loadMoreError, isLoadingMore) = (error, false) }
            }
        }
    }
}
