import Foundation
import SatchelBase

/// The little that YouTube says of a video to someone with no key.
package struct YouTubeOEmbed: Sendable {
    package struct Summary: Decodable, Sendable {
        package let title: String
        package let channelTitle: String?
        package let thumbnailURL: URL?

        package init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            title = try fields.required("title", as: String.self).trimmed
            channelTitle = fields.text("author_name")
            thumbnailURL = fields.url("thumbnail_url")
        }
    }

    private let connection: ServiceConnection

    package init(client: HTTPClient, retryPolicy: RetryPolicy) {
        connection = ServiceConnection(
            service: YouTube.name, origin: "https://www.youtube.com/", client: client, retryPolicy: retryPolicy,
            explain: { $0.head.status == 429 ? .throttled(YouTube.name, retryAfter: $0.head.retryAfter) : nil })
    }

    /// Nil if the video may be watched only on YouTube, which then says nothing of it.
    package func summary(ofVideo id: String) async throws -> Summary? {
        do {
            return try await connection.get("oembed", ["format": "json", "url": YouTube.watchURL(of: id)]) as Summary
        } catch let error as ServiceError {
            switch error.cause {
            case .status(401, _)?:
                return nil
            case .status(403, _)?:
                throw ServiceError(service: YouTube.name, .notFound, Message("the video {id} is private", ["id": id]))
            case .status(400, _)?, .status(404, _)?:
                let reason = Message("the video {id} was not found; it may have been deleted", ["id": id])
                throw ServiceError(service: YouTube.name, .notFound, reason)
            default:
                throw error
            }
        }
    }
}
