import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Forms whose result is a page, or whose fields differ from the API's. All others post straight to the API.
enum FormRoutes {
    private static let shownLimit = 120

    static let all: [Route] = [
        Route("POST /add") { try await present($0.addLink(), $0) },
        Route("POST /import") { try await present($0.addUpload(), $0) },
        Route("POST /samples") { try await present($0.addSamples(), $0) },
        .owners("POST /folders") { try await present($0.addFolder(), $0) },
        Route("POST /tags/{name}") { .redirect(to: Link.library.with("tag", try await $0.renameTag().name).text) },
        Route("POST /tokens", showNewToken),
        Route("POST /changes", performChanges),
        Route("POST /items/{id}/rules") { context in
            let input = try await context.base.input()
            let rules = DownloadRules(
                fetchNewest: try input.number("fetchNewest", in: 0...Int.max) ?? 0,
                deleteAfterPlaying: input["deleteAfterPlaying"] != nil)
            try await context.changes.perform([.rules(rules.validated())], on: [context.parameter])
            return context.base.backOrDone
        },
    ]

    /// For a browser without script. With script, changes go to the API with ids of their own.
    @Sendable private static func performChanges(_ context: UserContext) async throws -> Response {
        let input = try await context.base.input()
        if let json = input["changes"] {
            for intent in try RequestContext.decode([Intent].self, from: json.utf8) {
                try await context.changes.perform([intent.action], on: [intent.item])
            }
        } else if input["type"] == "played" {
            try await context.changes.markPlayed(input.all("item"))
        } else {
            let tag = try Tag(validating: input.required("tag"))
            try await context.changes.perform(
                [input["type"] == "untag" ? .untag(tag) : .tag(tag)], on: input.all("item"))
        }
        return .redirect(to: context.base.referringPath)
    }

    private static func present(_ report: AddReport, _ context: UserContext) async throws -> Response {
        let items = report.entries.map(\.item)
        if report.failures.isEmpty, report.skipped.isEmpty, items.count == 1, let link = items.first?.link {
            return .redirect(to: link.text)
        }
        let (new, known) = (report.entries.count(where: \.isNew), report.entries.count { !$0.isNew })
        let view = Set(items.map(\.kind)).count == 1 ? items.first?.kind.view : nil
        let failures = report.failures.prefix(1000).map { failure -> HTML in
            "<li><b>\(failure.title)</b><p class='error'>\(Problem(failure.error).detail.asSentence) \(failure.outcome?.asSentence)</p></li>"
        }
        let trouble = SettingsPage.card(
            t("What went wrong"), id: "problems",
            "<ul>\(failures)</ul>\(if: items.contains(where: \.kind.isSubscription), "<a href='\(Link.settings)#feeds'>\(t("Mend failing feeds in Settings"))</a>")"
        )
        let skipped = HTML.disclosure(
            t("{count} other file left out", plural: "{count} other files left out", count: report.skipped.count),
            "<ul>\(each: report.skipped, { "<li class='facts'>\($0)</li>" })</ul>")
        let rest: HTML =
            "<a class='hint' href='\(Link.library.with("kind", items.first?.kind.rawValue))'>\(t("See all in the library"))</a>"
        let added = view?.addedTitle(new) ?? t("Added {count} item", plural: "Added {count} items", count: new)
        let addedWithProblems = t(
            "{added}, with {count} problem", plural: "{added}, with {count} problems", count: report.failures.count,
            ["added": added])
        let already = t("Already in your library: {count}.", plural: "Already in your library: {count}.", count: known)
        let content: HTML = """
            <h1>\(failures.isEmpty ? added : addedWithProblems)</h1>\(if: known > 0, "<p class='quiet'>\(already)</p>")
            \(if: !failures.isEmpty, trouble)\(if: !report.skipped.isEmpty, skipped)
            \(ItemList(kept: Array(items.prefix(shownLimit)), style: view?.listStyle ?? .tiles).html)\(if: items.count > shownLimit, rest)
            """
        return try await Page(title: t("Added"), section: .library, content: content).response(for: context)
    }

    @Sendable private static func showNewToken(_ context: UserContext) async throws -> Response {
        let token = try await context.createToken()
        let content: HTML = """
            <h1>\(t("Your new token"))</h1><div class="card fields">
            \(.field(token.name, name: "token", value: token.token, "class='secret' readonly autofocus"))
            <p class="quiet">\(t("Copy it now. Satchel keeps only its hash, so it cannot be shown again."))</p>
            <a class="button primary" href="\(SettingsPage.Topic.tokens.link)">\(t("Done"))</a></div>
            """
        return try await Page(title: t("New token"), section: .settings, content: content).response(for: context)
    }
}
