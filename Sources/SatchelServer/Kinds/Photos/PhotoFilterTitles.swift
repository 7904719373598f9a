import SatchelBase
import SatchelKit

extension Unsplash.Orientation {
    var title: String {
        switch self {
        case .landscape: t("Landscape", context: "shape")
        case .portrait: t("Portrait", context: "shape")
        case .squarish: t("Squarish", context: "shape")
        }
    }
}

extension Unsplash.Color {
    var title: String {
        switch self {
        case .blackAndWhite: t("Black and white")
        case .black: t("Black")
        case .white: t("White")
        case .yellow: t("Yellow")
        case .orange: t("Orange")
        case .red: t("Red")
        case .purple: t("Purple")
        case .magenta: t("Magenta")
        case .green: t("Green")
        case .teal: t("Teal")
        case .blue: t("Blue")
        }
    }
}
