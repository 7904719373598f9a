import Foundation
import Observation
import SatchelCurl
import SatchelKit

/// Searches one service for each line that is typed. An empty line shows the next page.
@main @MainActor
enum TerminalSearch {
    static func main() async {
        let client = HTTPClient(transport: CurlTransport())
        let key = ProcessInfo.processInfo.environment["API_KEY"]
        switch (CommandLine.arguments.dropFirst().first, key) {
        case ("podcasts", _):
            let apple = ApplePodcasts(client: client)
            await run(SearchModel(debounce: nil) { apple.search($0) }) { "\($0.title)  \($0.storeURL)" }
        case ("videos", let key?):
            let youTube = YouTube(key: key, client: client)
            await run(SearchModel(debounce: nil) { youTube.search($0) }) { "\($0.title)  \($0.url)" }
        case ("photos", let key?):
            let unsplash = Unsplash(key: key, appName: "terminal-search", client: client)
            await run(SearchModel(debounce: nil) { unsplash.search($0) }) {
                "Photo by \($0.photographer.name) on Unsplash  \($0.pageURL)"
            }
        default:
            print("usage: terminal-search podcasts, or API_KEY=KEY terminal-search videos|photos")
            exit(2)
        }
    }

    private static func run<Item>(_ model: SearchModel<Item>, describe: (Item) -> String) async {
        print("Type a search, or an empty line for more. Ctrl-D ends.")
        var shownCount = 0
        while let line = readLine() {
            if line.isEmpty {
                model.loadMore()
            } else {
                (model.query, shownCount) = (line, 0)
                model.submit()
            }
            await settle(model)
            switch model.state {
            case .idle, .loading: break
            case .failure(let error): show(error.localizedDescription)
            case .results(let items):
                for item in items.dropFirst(shownCount) { show(describe(item)) }
                shownCount = items.count
                if !model.canLoadMore { show("That is all.") }
                if let error = model.loadMoreError { show(error.localizedDescription) }
            }
        }
    }

    /// Waits until nothing is loading. A SwiftUI view would simply be drawn again.
    private static func settle<Item>(_ model: SearchModel<Item>) async {
        let isBusy = { if case .loading = model.state { true } else { model.isLoadingMore } }
        while isBusy() {
            await withCheckedContinuation { changed in
                _ = withObservationTracking(isBusy) { changed.resume() }
            }
        }
    }

    /// A title must not be able to steer the terminal.
    private static func show(_ text: String) {
        print(String(text.unicodeScalars.filter { $0.properties.generalCategory != .control }))
    }
}
