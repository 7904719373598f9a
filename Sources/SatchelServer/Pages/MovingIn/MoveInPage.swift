import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary

/// Choosing the old app, and how to get a file out of it.
enum MoveInPage {
    static let routes = [Route("GET /move-in", show)]

    static var backLink: HTML { "<a class='up' href='\(Link.moveIn)'>\(icon: "chevron-left")\(t("Move in"))</a>" }

    private static var dropZone: HTML {
        """
        <div class="drop-zone" data-drop="\(Link.moveIn)">\(Forms.upload(t("Choose the file"), to: .moveIn, "multiple"))
        <p class="quiet">\(t("Or drop it here. You see what an export holds before anything is added."))</p></div>
        """
    }

    @Sendable private static func show(_ context: UserContext) async throws -> Response {
        let chosen = OldApp.groups.flatMap(\.apps).first { $0.id == context.query["from"] }
        let content = chosen.map(instructions) ?? choices(context)
        return try await Page(title: t("Move in"), section: .settings, content: content).response(for: context)
    }

    private static func choices(_ context: UserContext) -> HTML {
        let groups = OldApp.groups.map { title, apps -> HTML in
            let entries = apps.map { app -> HTML in
                "<li><a href='\(Link.moveIn.with("from", app.id))'>\(icon: app.icon)<span>\(app.name)<small>\(app.brings)</small></span></a></li>"
            }
            return .section(title, key: apps.first?.id ?? "", "<ul class='menu'>\(entries)</ul>")
        }
        return """
            <h1>\(t("Move in"))</h1><p class="quiet">\(t("Which app are you coming from?"))</p>
            \(context.app.imports.latest(of: context.user).map(reminder))\(groups)
            \(.section(t("Have a file already?"), key: "file", dropZone))
            """
    }

    private static func reminder(of id: String, in state: ImportSessions.State) -> HTML {
        let text =
            switch state {
            case .planned: t("A file is waiting to be imported")
            case .running: t("An import is under way")
            case .finished: t("See the report of your last import")
            }
        return "<p class='toolbar'><a class='button' href='\(Link.importSession(id))'>\(text)</a></p>"
    }

    private static func instructions(for app: OldApp) -> HTML {
        let action: HTML =
            switch app.way {
            case .file: dropZone
            case .link: "<div class='card'>\(Forms.addLink)</div>"
            case .folder: "<a class='button primary' href='\(BooksScreen.link(for: .book))'>\(t("Go to Books"))</a>"
            }
        return """
            \(backLink)<h1>\(app.name)</h1><p class="quiet">\(app.brings)</p>
            <ol class="steps">\(each: app.steps, { "<li>\($0)</li>" })</ol>\(action)
            \(with: app.caveat, { "<p class='caveat'>\($0)</p>" })
            """
    }
}
