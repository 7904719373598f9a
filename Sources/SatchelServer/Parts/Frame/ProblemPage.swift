import HTML
import HTTPServer
import SatchelBase
import SatchelKit

enum ProblemPage {
    static func response(for problem: Problem, _ context: RequestContext) -> Response {
        let title = problem.status == 404 ? t("Not found") : t("That did not work")
        let back: HTML = "<a class='button' href='\(context.referringPath)'>\(t("Go back"))</a>"
        let page = Page(
            title: title, content: .emptyState(icon: "alert", title, problem.detail.asSentence, action: back))
        return context.grant.flatMap { $0.scope.isForOneApp ? nil : $0 }.map {
            page.response(for: context, grant: $0)
        }
            ?? page.bareResponse
    }
}
