import Foundation
import SatchelBase

// The API's own forms, read into the models.
extension Unsplash {
    struct SearchAnswer: Decodable {
        let results: Salvaged<PhotoResource>
        let pageCount: Int?

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            (results, pageCount) = (try fields.required("results"), fields.count("total_pages"))
        }
    }

    struct DownloadAnswer: Decodable {
        let url: URL

        init(from decoder: any Decoder) throws {
            url = try JSONFields(from: decoder).requiredURL("url")
        }
    }

    struct PhotoResource: Decodable {
        let photo: Photo

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            let (id, urls): (String, JSONFields) = try (fields.required("id"), fields.required("urls"))
            let regular = try urls.requiredURL("regular")
            let size = { (name: String) in urls.url(name) ?? regular }
            photo = Photo(
                id: id, description: fields.text("description"), altDescription: fields.text("alt_description"),
                width: try fields.required("width"), height: try fields.required("height"),
                color: fields.text("color").flatMap { $0.wholeMatch(of: /#[0-9A-Fa-f]{6}/) == nil ? nil : $0 },
                blurHash: fields.text("blur_hash"), created: fields.date("created_at"), likes: fields.count("likes"),
                urls: ImageURLs(
                    raw: size("raw"), full: size("full"), regular: regular, small: size("small"), thumb: size("thumb")),
                pageURL: URL(wellFormed: Unsplash.pageURL(of: id)),
                photographer: try Photographer(fields.required("user")),
                reportQuery: fields["links"]?.text("download_location").flatMap { WebAddress($0).query })
        }
    }

    @Sendable static func explain(_ response: HTTPResponse) -> ServiceError? {
        let (head, text) = (response.head, String(decoding: response.body.prefix(200), as: UTF8.self))
        let isSpent = text.lowercased().contains("rate limit") || RateLimit(head.headers)?.remaining == 0
        switch head.status {
        case 403 where isSpent, 429 where isSpent:
            return ServiceError(
                service: name, .quotaSpent,
                Message("this hour's limit of requests is reached; try again within the hour"),
                retryAfter: head.retryAfter)
        case 429: return .throttled(name, retryAfter: head.retryAfter)
        case 401: return ServiceError(service: name, .badKey, Message("the key is not valid (it needs the access key)"))
        case 404: return ServiceError(service: name, .notFound, Message("the photo was not found"))
        case 410: return ServiceError(service: name, .refused, Message("it took this query for spam; try other words"))
        case 500...: return nil
        default:
            let messages: [String]? = response.decoded(as: JSONFields.self)?.optional("errors")
            return messages?.first.map {
                ServiceError(
                    service: name, .refused,
                    Message("it answered HTTP {status}: {reason}", ["status": head.status, "reason": $0.prefix(300)]))
            }
        }
    }
}

extension Unsplash.RateLimit {
    init?(_ headers: HTTPHeaders) {
        let number = { (name: String) in headers["X-Ratelimit-" + name].flatMap { UInt32($0) }.map { Int($0) } }
        guard let limit = number("Limit"), let remaining = number("Remaining") else { return nil }
        self.init(limit: limit, remaining: remaining)
    }
}

extension Unsplash.Photographer {
    fileprivate init(_ user: JSONFields) throws {
        let username: String = try user.required("username")
        self.init(
            username: username, name: user.text("name") ?? username,
            profileURL: URL(wellFormed: "https://unsplash.com/@" + username.escapedForURL),
            imageURL: ["large", "medium", "small"].firstValue { user["profile_image"]?.url($0) },
            bio: user.text("bio"), location: user.text("location"), portfolioURL: user.url("portfolio_url"),
            photoCount: user.count("total_photos"))
    }
}
