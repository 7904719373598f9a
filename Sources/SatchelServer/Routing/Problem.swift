import Foundation
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Why a request failed. This is the one place that turns errors into statuses.
struct Problem: Error {
    static let notSignedIn = Problem(
        401, "sign in, or send a valid token", headers: ["WWW-Authenticate": #"Bearer realm="Satchel""#])

    static let appNotSignedIn = Problem(
        401, "send your user name, and as the password a token from Connect an app",
        headers: ["WWW-Authenticate": #"Basic realm="Satchel""#])

    private static let titles = [
        400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
        413: "Content Too Large", 422: "Unprocessable Content", 424: "Failed Dependency", 429: "Too Many Requests",
        507: "Insufficient Storage",
    ]

    let status: Int
    let detail: String
    private var headers: [String: String] = [:]

    init(_ status: Int, _ detail: String, headers: [String: String] = [:]) {
        self.status = status
        self.detail = detail
        self.headers = headers
    }

    /// Another server's failure is 424 rather than 502, which proxies replace with a page of their own.
    init(_ error: any Error) {
        switch error {
        case let problem as Problem: self = problem
        case is Request.BodyTooLarge, is Upload.ListTooLarge: self.init(413, "\(error)")
        case is Request.MalformedForm: self.init(400, "\(error)")
        case LibraryError.noSuchItem, LibraryError.noSuchUser, LibraryError.notFound: self.init(404, "\(error)")
        case LibraryError.forbidden: self.init(403, "\(error)")
        case _ where error.isStorageTrouble:
            self.init(507, "the server's disk is full or read-only; nothing was changed")
        case let error as ServiceError where error.kind == .notFound: self.init(404, "\(error)")
        case is LibraryError, is KeyAdvice, is InvalidField: self.init(422, "\(error)")
        case let error as FetchError where error.cause == .notHTTP: self.init(422, "\(error)")
        case is FetchError, is ServiceError, is ImageCache.NotAnImage: self.init(424, "\(error)")
        case let error as FileError where error.code == ENOENT: self.init(404, "the file is no longer there")
        case is CancellationError: self.init(400, "the request was cut short")
        default: self.init(500, "the server could not do this; its log says why")
        }
    }

    static func tooMany(_ things: String, wait: TimeInterval) -> Problem {
        let seconds = Int(wait.rounded(.up))
        return Problem(
            429, "too many \(things); try again in \(Readable.span(.seconds(seconds)))",
            headers: ["Retry-After": String(seconds)])
    }

    static func wrongMethod(allowing routes: [Route]) -> Problem {
        let methods = routes.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] }.joined(separator: ", ")
        return Problem(405, "this address takes only \(methods)", headers: ["Allow": methods])
    }

    /// RFC 9457 JSON for programs and scripts, and a page for a browser that has navigated here.
    func response(for context: RequestContext) -> Response {
        let isForPages = !context.isAPI && !context.isFromApp
        if status == 401, context.isFormNavigation || isForPages && context.method == "GET" {
            let next = context.method == "GET" ? context.link.text : context.referringPath
            return .redirect(to: Link("sign-in").with("next", next == "/" ? nil : next).text)
        }
        if context.isFormNavigation || isForPages && context.wantsHTML {
            return applied(to: ProblemPage.response(for: self, context))
        }
        struct Body: Encodable {
            let type = "about:blank"
            let title: String, status: Int, detail: String
        }
        let body = Body(title: Self.titles[status] ?? "Internal Server Error", status: status, detail: detail)
        return applied(to: Response(type: "application/problem+json", bytes: body.jsonText.utf8))
    }

    /// Gives an answer this problem's status and headers.
    func applied(to response: Response) -> Response {
        var response = response
        response.status = status
        response.headers.merge(headers) { $1 }
        return response
    }
}
