import HTML
import HTTPServer
import SatchelLibrary
import SatchelModel

/// All of one service's results, page by page. Only a submitted form or a link asks it.
struct ServicePage {
    static let routes = [
        Route("GET /search/videos") { try await ServicePage(source: "videos", $0).response() },
        Route("GET /search/books") { try await ServicePage(source: "books", $0).response() },
        Route("GET /search/photos") { try await ServicePage(source: "photos", $0).response() },
    ]

    private let context: UserContext
    private let finder: Finder
    private let service: any SearchService
    private let request: SearchRequest

    private init(source: String, _ context: UserContext) async throws {
        self.context = context
        finder = try await context.finder
        service = try finder.service(source)
        var request = try context.query.searchRequest(limit: 100)
        request.pageLimit = 1
        self.request = request
    }

    private var hasPhotos: Bool { service.source == "photos" }

    private var hasBooks: Bool { service.source == "books" }

    private func response() async throws -> Response {
        // `data-keep` stops a live update from spending the quota.
        let content: HTML = """
            <article data-keep><h1 class="unseen">\(service.name)</h1>
            \(SearchPage.box(context.link.with("cursor", nil), placeholder: "Search \(service.name)", isFocused: request.text.isEmpty && !hasPhotos))
            \(try await body())</article>
            """
        return try await Page(title: service.name, section: .search, content: content).response(for: context)
    }

    private func body() async throws -> HTML {
        if let advice = service.missingKey { return missingKey(advice) }
        guard !request.text.isEmpty || service.listsLatest else {
            let advice =
                hasBooks
                ? "Its books are free." : "To follow a channel or a playlist, paste its link or @handle under All."
            let prompt = HTML.emptyState(
                icon: hasBooks ? "book" : "video", "Search \(service.name)", "Type and press Enter. " + advice)
            return "\(status(try await service.allowance()))\(prompt)"
        }
        let found = await finder.search(request, in: service)
        var list = ItemList(
            items: found.items, style: hasPhotos ? .grid : .rows, source: context.link.with("cursor", nil))
        (list.next, list.loadsOnScroll) = (found.next.map { context.link.with("cursor", $0) }, hasPhotos)
        let failure = found.error.map { SearchPage.failure($0, retry: context.link, asks: false) }
        let isBlank = found.items.isEmpty && failure == nil
        return """
            \(if: hasPhotos && !request.text.isEmpty, filters)\(status(found.allowance))
            \(if: request.text.isEmpty, "<h2>Latest photos</h2>")
            \(isBlank ? .emptyState(icon: "search", "Nothing found", "Try other words.") : list.html)\(failure)
            """
    }

    private func missingKey(_ advice: KeyAdvice) -> HTML {
        let isOwner = context.user.isOwner
        let actions: HTML = """
            <p>\(HTML.outsideLink("Get a key", to: advice.address))</p>
            \(if: isOwner, "<a class='button primary' href='\(Link.settings)#services'>Enter it in Settings</a>")
            """
        return .emptyState(
            icon: hasPhotos ? "photo" : "video", "\(service.name) needs a key",
            "It is free: \(advice.steps.translated)."
                + (isOwner ? "" : " The library's owner can then enter it in Settings."),
            action: actions)
    }

    /// YouTube and Unsplash require that they are named as the source, and YouTube that its terms are linked.
    private func status(_ allowance: Allowance?) -> HTML {
        if hasBooks { return "" }
        let source: HTML =
            hasPhotos
            ? "Photos from \(Item.unsplashLink)"
            : .facts(
                "From \(HTML.outsideLink("YouTube", to: "https://www.youtube.com/"))",
                .outsideLink("Terms", to: "https://www.youtube.com/t/terms"),
                .outsideLink("Privacy", to: "https://policies.google.com/privacy"))
        return "<p class='facts source'><span>\(source)</span><span data-allowance>\(allowance?.description)</span></p>"
    }

    private var filters: HTML {
        """
        <div class="toolbar filters">\(menu("orientation", label: "Shape", request.orientation))
        \(menu("color", label: "Colour", request.color))</div>
        """
    }

    private func menu<Choice: RawRepresentable<String> & CaseIterable & Equatable>(
        _ name: String, label: String, _ chosen: Choice?
    ) -> HTML {
        let options = Choice.allCases.map { choice -> HTML in
            let words = choice.rawValue.replacing("_", with: " ")
            return
                "<option value='\(choice.rawValue)'\(if: choice == chosen, " selected")>\(words.capitalizedFirst)</option>"
        }
        return
            "<select form='\(SearchPage.formID(at: context.link))' name='\(name)' aria-label='\(label)' data-submit><option value=''>Any \(label.lowercased())</option>\(options)</select>"
    }
}
