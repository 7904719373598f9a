import HTML
import SatchelBase
import SatchelKit

/// The sections that a phone's bottom bar has no room for.
enum MorePage {
    static let routes = [
        Route("GET /more") { try await Page(title: t("More"), section: .more, content: content).response(for: $0) }
    ]

    static var content: HTML {
        let links = Page.Section.allCases.filter(\.isUnderMore).map(\.entry).map { title, icon, link -> HTML in
            "<li><a href='\(link)'>\(icon: icon)\(title)</a></li>"
        }
        return "<h1>\(t("More"))</h1><ul class='menu'>\(links)</ul>"
    }
}
