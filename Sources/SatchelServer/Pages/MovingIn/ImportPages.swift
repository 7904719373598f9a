import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// An uploaded file's way from its preview, through its progress, to its report.
enum ImportPages {
    static let routes = [
        Route("POST /move-in") { try await receive($0, previewing: { _ in true }) },
        Route("POST /import") { context in
            guard let batch = context.query["batch"] else {
                return try await receive(context, previewing: \.hasHistory)
            }
            return try await addToBatch(String(batch.prefix(40)), context)
        },
        Route("GET /move-in/{id}", show),
        Route("POST /move-in/{id}", start),
        Route("DELETE /move-in/{id}") { context in
            context.app.imports.discardPlan(context.parameter, for: context.user)
            return .redirect(to: Link.moveIn.text)
        },
    ]

    /// The page of the one item that was added, or else a report.
    static func present(_ report: AddReport, _ context: UserContext) async throws -> Response {
        let isPlain = report.failures.isEmpty && (report.skipped + report.omissions + report.waiting).isEmpty
        if isPlain, report.entries.count == 1, let item = report.entries.first?.item {
            return .redirect(to: item.link.text)
        }
        return try await Page(title: t("Added"), section: .library, content: ImportOutcome(report).html).response(
            for: context)
    }

    private static func receive(_ context: UserContext, previewing wantsPreview: (ImportPlan) -> Bool) async throws
        -> Response
    {
        let importer = try await context.library.importer(for: context.user)
        switch try await importer.receive(context.upload) {
        case .planned(let plan) where wantsPreview(plan):
            try plan.checkNotEmpty()
            return .redirect(to: Link.importSession(context.app.imports.hold(plan, for: context.user)).text)
        case .planned(let plan):
            return try await present(importer.add(plan).unlessFruitless(), context)
        case .added(let report):
            return try await present(report.unlessFruitless(), context)
        }
    }

    /// A file that is refused becomes a line of the report, and does not stop those after it.
    private static func addToBatch(_ id: String, _ context: UserContext) async throws -> Response {
        let report: AddReport
        do {
            report = try await context.library.importer(for: context.user).add(upload: context.upload)
        } catch let error as ImportPlan.AccountNeeded {
            report = AddReport(failure: Failure(error, outcome: Message("add this file by itself")))
        } catch {
            report = AddReport(failure: Failure(error))
        }
        context.app.imports.record(report, in: id, for: context.user)
        return .done
    }

    @Sendable private static func start(_ context: UserContext) async throws -> Response {
        var importer = try await context.library.importer(for: context.user)
        importer.account = try await context.base.input()["account"]
        if case .planned(let plan) = try state(context) { _ = try plan.contents(for: importer.account) }
        context.app.imports.start(context.parameter, for: context.user, with: importer)
        return .redirect(to: Link.importSession(context.parameter).text)
    }

    private static func state(_ context: UserContext) throws -> ImportSessions.State {
        guard let state = context.app.imports.state(of: context.parameter, for: context.user) else {
            throw Problem(.notFound, Message("this import is no longer known; adding its file again does no harm"))
        }
        return state
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let content: HTML =
            switch try state(context) {
            case .planned(let plan): try preview(of: plan, at: .importSession(context.parameter))
            case .running(let label, let done, let total):
                progress(of: label, done: done, total: total, at: context.link)
            case .finished(let outcome): outcome.html
            }
        return try await Page(title: t("Move in"), section: .settings, content: "\(MoveInPage.backLink)\(content)")
            .response(for: context)
    }

    private static func preview(of plan: ImportPlan, at link: Link) throws -> HTML {
        let accounts = try plan.accounts.map { name -> HTML in
            let contents = try plan.contents(for: name).map(\.translated).joined(separator: ", ")
            return """
                <label class="check"><input type="radio" name="account" value="\(name)" required>\
                <span><b>\(name)</b><br><small>\(contents.nonEmpty ?? t("Nothing"))</small></span></label>
                """
        }
        let holdings =
            accounts.isEmpty
            ? ImportOutcome.card(t("It holds"), id: "holds", try plan.contents())
            : SettingsPage.card(t("Whose history is yours?"), id: "accounts", "\(accounts)")
        let troubles = plan.failures.map(\.message) + plan.omissions
        let omissions = SettingsPage.card(t("Will be left out"), id: "left-out", ImportOutcome.list(troubles))
        return """
            <h1>\(plan.title ?? plan.label)</h1>\(if: plan.title != nil, "<p class='quiet'>\(plan.label)</p>")
            <form class="report" method="post" action="\(link)">\(holdings)\(if: !troubles.isEmpty, omissions)
            \(if: plan.hasHistory, "<p class='caveat'>\(t("Nothing that you have done here since is replaced."))</p>")
            <div class="toolbar"><button class="button primary">\(t("Import"))</button>
            <button class="button" formaction="\(link.with("method", "DELETE"))" formnovalidate>\(t("Cancel"))</button></div></form>
            """
    }

    private static func progress(of label: String, done: Int, total: Int, at link: Link) -> HTML {
        """
        <h1>\(t("Importing…"))</h1><p class="quiet">\(label)</p>
        <div class="report" data-poll><progress aria-label="\(t("Importing…"))" max="\(max(total, 1))" value="\(done)"></progress>
        <p class="caveat">\(t("You can leave this page. The import goes on, and its report waits under Move in."))</p>
        <noscript><a class="button" href="\(link)">\(t("Check now"))</a></noscript></div>
        """
    }
}
