import Foundation
import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// What the pages of a book and of an audiobook have in common.
struct BookParts {
    let item: LibraryItem
    /// The same work as the other kind.
    private let counterparts: [LibraryItem]
    private let successor: LibraryItem?
    private let partner: LibraryItem?

    init(_ item: LibraryItem, _ context: UserContext) async throws {
        self.item = item
        counterparts = try await context.shelves.counterparts(of: item)
        partner = try await context.items.items(item.pairedWith.map { [$0] } ?? []).first
        successor = try await context.shelves.successor(of: item)
    }

    /// - Parameter facts: Those of its own kind.
    func hero(facts: HTML?...) -> HTML {
        let book = item.book
        let series = book?.series.map { name -> HTML in
            let link = Facet.series.link(to: name)
            guard let index = book?.seriesIndex else { return link }
            return tHTML("Book {number} of {series}", ["number": .text(Quantity.decimal(index)), "series": link])
        }
        let narrators = book?.narrators.map { tHTML("Read by {names}", ["names": Facet.narrator.links(to: $0)]) }
        let lines = [Facet.author.links(to: item.creators), series, narrators].compactMap { $0 }.filter { !$0.isEmpty }
        let common: [HTML?] = [.text(book?.year.map(String.init)), .text(book?.language.map(Facet.languageName))]
        return ItemScreen.hero(
            artwork: item.artwork(size: 640), title: item.title,
            by: "\(each: lines, { "<span class='credit'>\($0)</span>" })",
            facts: .facts(facts + common + [item.readingProgress]))
    }

    /// Five stars. Pressing the last that is lit takes the rating away.
    var rating: HTML {
        let lit = Int(((item.book?.rating ?? 0) / 2).rounded())
        let stars = (1...5).map { count -> HTML in
            let label =
                count == lit
                ? t(
                    "Rated {count} star. Remove the rating", plural: "Rated {count} stars. Remove the rating",
                    count: count)
                : t("Rate {count} star", plural: "Rate {count} stars", count: count)
            let action = Action.rate(count == lit ? 0 : Double(count * 2))
            return Button(
                label, icon: count <= lit ? "star-filled" : "star", isOn: count <= lit,
                does: [Intent(item: item.id, action: action)]
            ).html(.round)
        }
        return "<div class='rating' role='group' aria-label='\(t("Your rating"))'>\(stars)</div>"
    }

    var related: HTML {
        let other = item.kind == .book ? t("Also as an audiobook") : t("Also as a book")
        let paired = item.kind == .book ? t("Paired with this audiobook") : t("Paired with this book")
        let banners = (partner.map { [$0] } ?? counterparts).map { counterpart -> HTML in
            "<div class='counterpart'>\(counterpart.banner(partner == nil ? other : paired))\(pairing(with: counterpart)?.html())</div>"
        }
        return "\(banners)\(successor?.banner(t("Next in the series")))"
    }

    /// Nil for a book that has pages or pictures in place of running text.
    private func pairing(with other: LibraryItem) -> Button? {
        let book = item.kind == .book ? item : other
        let audiobook = item.kind == .book ? other : item
        let pair = [Intent(item: book.id, action: .pair(audiobook: audiobook.id))]
        let unpair = [Intent(item: book.id, action: .pair(audiobook: nil))]
        guard partner == nil else {
            return Button(t("Unpair"), icon: nil, does: unpair, undo: pair, notice: t("Unpaired"))
        }
        guard !book.bookFormat.hasPages, Books.canOpen(book.bookFormat) else { return nil }
        return Button(
            t("Pair"), icon: "link", does: pair, undo: unpair,
            notice: t("Paired. The reader and the player now lead to each other."))
    }

    var editing: HTML {
        let book = item.book
        let narrators = HTML.field(
            t("Narrators, with ; between them"), name: "narrators", value: book?.narrators?.joined(separator: "; "))
        let number = book?.seriesIndex.map(Readable.decimal)
        let form = HTML.form(
            to: Link("items", item.id, "edit"), notice: t("Saved"),
            """
            \(.field(t("Title"), name: "title", value: item.title))
            \(.field(t("Authors, with ; between them"), name: "creators", value: item.creators.joined(separator: "; ")))
            \(if: item.kind == .audiobook, narrators)
            <div class="inline">\(.field(t("Series", context: "one"), name: "series", value: book?.series))
            \(.field(t("Number in the series"), name: "seriesIndex", value: number, "type='number' step='any'"))</div>
            \(.field(t("Language"), name: "language", value: book?.language))<button class="button primary">\(t("Save"))</button>
            """)
        let cover = Forms.upload(t("Change the cover"), to: Link("items", item.id, "cover"))
        return .disclosure(t("Edit"), "\(form)<div class='toolbar'>\(cover)</div>")
    }
}

extension LibraryItem {
    /// A wide link to it, with a line that says why.
    func banner(_ reason: String, to target: Link? = nil) -> HTML {
        "<a class='resume' href='\(target ?? link)'>\(artwork(size: 160))<span><small>\(reason)</small><b>\(title)</b></span></a>"
    }
}

extension Facet {
    /// The page of an author, a series or a narrator.
    func page(of name: String) -> Link { Link.library.with(rawValue, name) }

    func link(to name: String) -> HTML { "<a href='\(page(of: name))'>\(name)</a>" }

    func links(to names: [String]) -> HTML {
        "\(each: Array(names.enumerated()), { "\(if: $0.offset > 0, ", ")\(link(to: $0.element))" })"
    }

    /// In the page's language. One that the system does not know stays as it is.
    static func languageName(_ tag: String) -> String {
        Language.current.locale.localizedString(forLanguageCode: languageCode(tag)) ?? tag
    }
}
