import SatchelBase
import SatchelKit

extension YouTube.Order {
    static let filter = SearchFilter(
        name: "order", title: Message("Order"), anyTitle: Message("Best match"),
        choices: allCases.map { ($0.rawValue, $0.title) },
        usage: ("ORDER", "For videos: date, viewCount or rating"))

    private var title: Message {
        switch self {
        case .date: Message("Newest first")
        case .viewCount: Message("Most viewed")
        case .rating: Message("Best rated")
        }
    }
}

extension YouTube.Length {
    static let filter = SearchFilter(
        name: "length", title: Message("Length"), anyTitle: Message("Any length"),
        choices: allCases.map { ($0.rawValue, $0.title) },
        usage: ("LENGTH", "For videos: short, medium or long"))

    private var title: Message {
        switch self {
        case .short: Message("Under 4 minutes")
        case .medium: Message("4 to 20 minutes")
        case .long: Message("Over 20 minutes")
        }
    }
}
