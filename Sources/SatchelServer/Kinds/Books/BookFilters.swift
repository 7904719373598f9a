import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// The menus that sort and narrow a grid of books. One that would offer no choice is left out.
struct BookFilters {
    private typealias Choice = (value: String, title: String)

    let kind: Item.Kind
    let order: ItemQuery.Order
    let context: UserContext

    var html: HTML {
        get async throws {
            let formats = try await context.shelves.choices(of: .format).map { ($0, $0.uppercased()) }
            let languages = try await context.shelves.choices(of: .language).map { ($0, Facet.languageName($0)) }
            let menus = [
                HTML.menu(name: "order", orders, selected: order.rawValue, "aria-label='\(t("Order"))' data-submit"),
                filter("filter", t("Progress"), any: t("Read or not"), states),
                kind == .book ? filter("format", t("Format"), any: t("Any format"), formats) : nil,
                filter(
                    "language", t("Language"), any: t("Any language"), languages.sorted { $0.1.folded < $1.1.folded }),
                filter("minRating", t("Rating"), any: t("Any rating"), ratings),
            ]
            return """
                <form class="book-filters" action="\(Link.library)" data-in-place>\
                <input type="hidden" name="kind" value="\(kind.rawValue)">\(menus.compactMap { $0 })\
                <noscript><button class="button">\(t("Filter"))</button></noscript></form>
                """
        }
    }

    private var orders: [Choice] {
        let titles: [(ItemQuery.Order, String)] = [
            (.title, t("By title")), (.author, t("By author")), (.newest, t("Added last")), (.rating, t("Best rated")),
        ]
        return titles.map { ($0.rawValue, $1) }
    }

    private var states: [Choice] {
        [
            (ItemQuery.Filter.unplayed.rawValue, t("Unread")),
            (ItemQuery.Filter.played.rawValue, t("Finished", context: "filter")),
        ]
    }

    private var ratings: [Choice] {
        (1...5).reversed().map { stars in
            (String(stars * 2), t("At least {count} star", plural: "At least {count} stars", count: stars))
        }
    }

    private func filter(_ name: String, _ label: String, any: String, _ choices: [Choice]) -> HTML? {
        guard choices.count > 1 else { return nil }
        return .menu(
            name: name, [("", any)] + choices, selected: context.query[name], "aria-label='\(label)' data-submit")
    }
}
