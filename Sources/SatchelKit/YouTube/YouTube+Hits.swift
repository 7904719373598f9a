import SatchelBase

extension YouTube {
    /// A result of a search that takes in channels.
    package enum Hit: Identifiable, Hashable, Codable, Sendable {
        case video(Video)
        case channel(Channel)

        package var id: String {
            switch self {
            case .video(let video): video.id
            case .channel(let channel): channel.id
            }
        }

        package var video: Video? {
            if case .video(let video) = self { video } else { nil }
        }
    }

    /// An order other than best first.
    package enum Order: String, CaseIterable, Sendable {
        case date, viewCount, rating
    }

    /// Under 4 minutes, up to 20, and longer.
    package enum Length: String, CaseIterable, Sendable {
        case short, medium, long
    }
}
