import HTML
import HTTPServer

enum ProblemPage {
    static func response(for problem: Problem, _ visit: Visit) -> Response {
        let title = problem.status == 404 ? "Not found" : "That did not work"
        let back: HTML = "<a class='button' href='\(visit.referringPath)'>Go back</a>"
        let page = Page(
            title: title, content: .emptyState(icon: "alert", title, problem.detail.asSentence, action: back))
        return visit.grant.flatMap { $0.scope.isForOneApp ? nil : $0 }.map { page.response(for: visit, user: $0.user) }
            ?? page.bareResponse
    }
}
