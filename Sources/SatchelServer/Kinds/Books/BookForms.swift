import HTML
import HTTPServer
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Editing a book, and the card for the folders that books come from.
enum BookForms {
    static let routes = [
        Route("POST /items/{id}/edit") { context in
            let input = try await context.base.input()
            return try await edit(context) { book in
                BookEdits(
                    title: input["title"], creators: input["creators"]?.split(separator: ";").map(String.init),
                    language: input["language"], cover: book.cover)
            }
        },
        Route("POST /items/{id}/cover") { context in
            try await edit(context) { book in
                BookEdits(
                    title: book.title, creators: book.creators, language: book.book?.language,
                    cover: try await context.addPicture())
            }
        },
    ]

    private static func edit(_ context: UserContext, _ edits: (LibraryItem) async throws -> BookEdits) async throws
        -> Response
    {
        let book = try await context.items.item(context.parameter)
        try await context.changes.perform([.edit(edits(book).validated())], on: [context.parameter])
        return context.base.backOrDone
    }

    static func card(_ folders: [Folder]) -> HTML {
        let entries = folders.map { folder -> HTML in
            let remove = Button(
                t("Remove"), posts: .api("folders", String(folder.id), method: "DELETE"), notice: t("Removed"),
                question: t("Remove this folder's books from the library? Its files are not touched."))
            let problems: HTML = "<ul>\(each: folder.problems, { "<li class='error'>\($0.message)</li>" })</ul>"
            let books = BookView().count(folder.bookCount)
            let skipped = t("{count} file skipped", plural: "{count} files skipped", count: folder.problems.count)
            return """
                <li data-key="\(folder.id)"><div class="inline"><p><b>\(folder.path)</b><br>
                <small>\(.facts(.text(books), .text(folder.shared ? t("Shared") : nil)))</small></p>\(remove.html())</div>
                \(if: !folder.problems.isEmpty, .disclosure(skipped, problems))</li>
                """
        }
        let add = HTML.form(
            to: Link("folders"),
            """
            \(.field(t("Path on the server"), name: "path", "placeholder='/srv/books' autocapitalize='none' required"))
            <label class="check"><input type="checkbox" name="shared">\(t("Share with every user"))</label><button class="button primary">\(t("Add folder"))</button>
            """)
        return SettingsPage.card(
            t("Book folders"), id: "folders",
            "<p class='quiet'>\(t("Their PDFs and EPUBs are read in place, never changed, and checked every hour."))</p><ul>\(entries)</ul>\(.disclosure(t("Add a folder"), add))"
        )
    }
}
