import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Forms whose result is a page, or whose fields differ from the API's. All others post straight to the API.
enum FormRoutes {
    static let all: [Route] = [
        Route("POST /add") { try await ImportPages.present($0.addLink(), $0) },
        Route("POST /samples") { try await ImportPages.present($0.addSamples(), $0) },
        .owners("POST /folders") { try await ImportPages.present($0.addFolder(), $0) },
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
