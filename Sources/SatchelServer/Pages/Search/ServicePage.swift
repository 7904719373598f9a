import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// All of one service's results, page by page. Only a submitted form or a link asks it.
struct ServicePage {
    static let routes = ServiceProfile.outside.compactMap { profile in
        profile.page.map { page in
            Route("GET \(profile.pageLink.path)") { try await ServicePage(profile, page, $0).response() }
        }
    }

    private let context: UserContext
    private let finder: Finder
    private let service: any SearchService
    private let profile: ServiceProfile
    private let page: ServiceProfile.OwnPage
    private let request: SearchRequest

    private init(_ profile: ServiceProfile, _ page: ServiceProfile.OwnPage, _ context: UserContext) async throws {
        self.context = context
        self.profile = profile
        self.page = page
        finder = try await context.finder
        service = try finder.service(profile.source)
        var request = try context.query.searchRequest(limit: 100)
        request.pageLimit = 1
        request.includesChannels = true
        self.request = request
    }

    private var searchPrompt: String { t("Search {source}", ["source": profile.title]) }
    private var firstPage: Link { context.link.with("cursor", nil) }

    private func response() async throws -> Response {
        let box = SearchPage.box(
            firstPage, placeholder: searchPrompt, isFocused: request.text.isEmpty && !profile.listsLatest)
        // `data-keep` stops a live update from spending the quota.
        let content: HTML = """
            <article data-keep><h1 class="unseen">\(profile.name)</h1>
            \(box)
            \(try await body())</article>
            """
        return try await Page(title: profile.name, section: .search, content: content).response(for: context)
    }

    private func body() async throws -> HTML {
        if let advice = service.missingKey { return missingKey(advice) }
        guard request.text.isEmpty else { return await results(heading: nil) }
        switch page.beforeSearch {
        case .latest(let heading):
            return await results(heading: heading)
        case .advice(let advice):
            let text = t("Type and press Enter. {advice}", ["advice": advice])
            return "\(credit(try await service.allowance()))\(.emptyState(icon: page.icon, searchPrompt, text))"
        }
    }

    /// - Parameter heading: For the latest items, which cannot be filtered.
    private func results(heading: Message?) async -> HTML {
        let found = await finder.search(request, in: service)
        var list = ItemList(items: found.items, style: profile.listStyle, source: firstPage)
        list.next = found.next.map { context.link.with("cursor", $0) }
        list.loadsOnScroll = profile.isGrid
        let failure = found.error.map { SearchPage.failure($0, retry: context.link, asks: false) }
        let isBlank = found.items.isEmpty && failure == nil
        return """
            \(if: heading == nil && !profile.filters.isEmpty, filters)\(credit(found.allowance))
            \(with: heading, { "<h2>\($0.translated)</h2>" })
            \(isBlank ? .emptyState(icon: "search", t("Nothing found"), t("Try other words.")) : list.html)\(failure)
            """
    }

    private func missingKey(_ advice: KeyAdvice) -> HTML {
        let isOwner = context.user.isOwner
        let actions: HTML = """
            <p>\(HTML.outsideLink(t("Get a key"), to: advice.address))</p>
            \(if: isOwner, "<a class='button primary' href='\(SettingsPage.Topic.services.link)'>\(t("Enter it in Settings"))</a>")
            """
        let steps = advice.steps
        let text =
            isOwner
            ? t("It is free: {steps}.", ["steps": steps])
            : t("It is free: {steps}. The library's owner can then enter it in Settings.", ["steps": steps])
        guard let keyless = profile.keylessAdvice else {
            return .emptyState(
                icon: page.icon, t("{service} needs a key", ["service": profile.name]), text, action: actions)
        }
        let link = HTML.field(
            t("Link"), name: "url", value: request.text.contains("://") ? request.text : nil,
            "inputmode='url' autocapitalize='none' autocomplete='off' required")
        let form = HTML.form(to: Link("add"), "\(link)<button class='button primary'>\(t("Add"))</button>")
        return """
            <section class="card"><h2>\(t("Add from {service}", ["service": profile.name]))</h2><p>\(keyless.translated)</p>\(form)</section>
            <section class="card"><h2>\(t("Searching {service} needs a key", ["service": profile.name]))</h2><p>\(text)</p>\(actions)</section>
            """
    }

    private func credit(_ allowance: Allowance?) -> HTML {
        guard let credit = profile.credit, let home = profile.homeLink else { return "" }
        let legalLinks = credit.legalLinks.map { HTML.outsideLink($0.title.translated, to: $0.url) }
        let source = HTML.facts([page.kind.view.credit(to: home)] + legalLinks)
        return """
            <p class='facts source'><span>\(source)</span><span data-allowance>\(allowance?.message.translated)</span></p>\(profile.notice)
            """
    }

    private var filters: HTML {
        """
        <div class="toolbar filters">\(profile.filters.map(menu))</div>
        """
    }

    private func menu(for filter: SearchFilter) -> HTML {
        let options = filter.choices.map { value, title -> HTML in
            "<option value='\(value)'\(if: value == request.filters[filter.name], " selected")>\(title.translated)</option>"
        }
        return """
            <select form='\(SearchPage.formID(at: context.link))' name='\(filter.name)' aria-label='\(filter.title.translated)' \
            data-submit><option value=''>\(filter.anyTitle.translated)</option>\(options)</select>
            """
    }
}
