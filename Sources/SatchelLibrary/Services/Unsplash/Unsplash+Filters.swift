import SatchelBase
import SatchelKit

extension Unsplash.Orientation {
    static let filter = SearchFilter(
        name: "orientation", title: Message("Shape"), anyTitle: Message("Any shape"),
        choices: allCases.map { ($0.rawValue, $0.title) },
        usage: ("SHAPE", "For photos: landscape, portrait or squarish"))

    private var title: Message {
        switch self {
        case .landscape: Message("Landscape", context: "shape")
        case .portrait: Message("Portrait", context: "shape")
        case .squarish: Message("Squarish", context: "shape")
        }
    }
}

extension Unsplash.Color {
    static let filter = SearchFilter(
        name: "color", title: Message("Colour"), anyTitle: Message("Any colour"),
        choices: allCases.map { ($0.rawValue, $0.title) },
        usage: ("COLOR", "For photos, such as teal or black_and_white"))

    private var title: Message {
        switch self {
        case .blackAndWhite: Message("Black and white")
        case .black: Message("Black")
        case .white: Message("White")
        case .yellow: Message("Yellow")
        case .orange: Message("Orange")
        case .red: Message("Red")
        case .purple: Message("Purple")
        case .magenta: Message("Magenta")
        case .green: Message("Green")
        case .teal: Message("Teal")
        case .blue: Message("Blue")
        }
    }
}
