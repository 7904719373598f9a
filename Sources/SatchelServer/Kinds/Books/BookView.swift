import HTML
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

struct BookView: KindView {
    var pluralTitle: String { t("Books") }
    var listStyle: ItemList.Style { .tiles }
    var placeholder: ArtworkPlaceholder { ArtworkPlaceholder(shape: "cover", letterCount: 60) }

    var finishLabels: FinishLabels {
        FinishLabels(mark: t("Mark as finished"), unmark: t("Mark as unfinished"), notice: t("Marked as finished"))
    }

    func previewLink(to item: Item) -> Link? {
        item.url.flatMap { Gutendex.bookID(in: WebAddress($0)) }.map { Link("books", String($0)) }
    }

    func row(_ row: ItemRow) -> HTML {
        row.standard(source: row.item.metadata.authorAndSeries, caption: row.item.kept?.readingProgress)
    }

    func preview(of item: AnyItem, notes: HTML?) -> HTML? { BookScreen.preview(of: item.metadata, summary: notes) }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        let notes = try await context.notes.withHeadings(of: screen.item.id).flatMap(\.notes)
        let parts = try await BookParts(screen.item, context)
        let book = BookScreen(parts: parts, summary: screen.notes, knownTags: screen.knownTags, notes: notes)
        return screen.article(book.html, exit: BooksScreen.link(for: .book))
    }
}

extension Item {
    /// As in `Ann Reed · Harbour Tales 2`.
    var authorAndSeries: String? {
        let numbered = [book?.series, book?.seriesIndex.map(Quantity.decimal)].compactMap { $0 }.joined(separator: " ")
        return [creators.first, numbered.nonEmpty].compactMap { $0 }.joined(separator: " · ").nonEmpty
    }
}
