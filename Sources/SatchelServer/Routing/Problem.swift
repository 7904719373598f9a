import Foundation
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Why a request failed. This is the one place that turns errors into statuses.
struct Problem: CodedError {
    static let notSignedIn = Problem(
        .notSignedIn, Message("sign in, or send a valid token"),
        headers: ["WWW-Authenticate": #"Bearer realm="Satchel""#])

    static let appNotSignedIn = Problem(
        .notSignedIn, Message("send your user name, and as the password a token from Connect an app"),
        headers: ["WWW-Authenticate": #"Basic realm="Satchel""#])

    static let fileMissing = Problem(.fileMissing, Message("the file is no longer there"))

    private static let internalError = Problem(
        .internalError, Message("the server could not do this; its log says why"))

    /// The statuses' own names, which stay in English as the status line does.
    private static let titles = [
        400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
        413: "Content Too Large", 422: "Unprocessable Content", 424: "Failed Dependency", 429: "Too Many Requests",
        507: "Insufficient Storage",
    ]

    let errorCode: ErrorCode
    let message: Message
    private var headers: [String: String] = [:]

    init(_ errorCode: ErrorCode, _ message: Message, headers: [String: String] = [:]) {
        self.errorCode = errorCode
        self.message = message
        self.headers = headers
    }

    /// What the system said of the server's own files goes only to the log.
    init(_ error: any Error) {
        switch error {
        case let problem as Problem: self = problem
        case _ where error.isStorageTrouble:
            self.init(.storageFull, Message("the server's disk is full or read-only; nothing was changed"))
        case let error as FileError: self = error.code == ENOENT ? .fileMissing : .internalError
        case let error as any CodedError: self.init(error.errorCode, error.message)
        case is CancellationError: self.init(.cancelled, Message("the request was cut short"))
        default: self = .internalError
        }
    }

    /// In the request's language.
    var detail: String { message.translated }

    /// Another server's failure is 424 rather than 502, which proxies replace with a page of their own.
    var status: Int {
        switch errorCode {
        case .malformedRequest, .cancelled: 400
        case .notSignedIn: 401
        case .wrongPassword, .crossSiteRequest, .insufficientScope, .forbidden: 403
        case .notFound, .noSuchItem, .noSuchUser, .fileMissing: 404
        case .wrongMethod: 405
        case .bodyTooLarge: 413
        case .invalidValue, .invalidCursor, .invalidAddress, .alreadyExists, .limitExceeded, .wrongKind,
            .notDownloadable, .unknownFormat, .damagedFile, .encryptedFile, .unreadableFile, .newerFormat, .noFeed,
            .notMedia, .askedToWait, .missingKey, .missingProgram, .unknown:
            422
        case .privateAddress, .unknownHost, .connectionFailed, .untrustedCertificate, .timedOut, .cutOff,
            .tooManyRedirects, .responseTooLarge, .httpStatus, .notAnImage, .badKey, .quotaSpent, .throttled,
            .serviceUnavailable, .unreadableResponse, .refused:
            424
        case .tooManyRequests: 429
        case .internalError, .setAside: 500
        case .storageFull: 507
        }
    }

    static func tooManyRequests(_ reason: Message, wait: TimeInterval) -> Problem {
        let seconds = Int(wait.rounded(.up))
        let message = Message(
            "{reason}; try again in {duration}", ["reason": reason, "duration": Duration.seconds(seconds)])
        return Problem(.tooManyRequests, message, headers: ["Retry-After": String(seconds)])
    }

    static func wrongMethod(allowing routes: [Route]) -> Problem {
        let methods = routes.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] }.joined(separator: ", ")
        let message = Message("this address takes only {methods}", ["methods": methods])
        return Problem(.wrongMethod, message, headers: ["Allow": methods])
    }

    /// For a token that does not open the route.
    static func onlyFor(_ scope: Scope) -> Problem {
        Problem(.insufficientScope, scope.appProtocol?.refusal ?? Message("this token may only read"))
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
            let title: String
            let status: Int
            let detail: String
            let code: ErrorCode
            /// What KOReader shows.
            let message: String?
        }
        let title = Self.titles[status] ?? "Internal Server Error"
        let body = Body(
            title: title, status: status, detail: detail, code: errorCode,
            message: context.isFromKOReader ? detail : nil)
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
