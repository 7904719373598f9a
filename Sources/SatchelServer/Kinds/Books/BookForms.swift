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
            let names = { (field: String) in input[field]?.split(separator: ";").map(String.init) }
            return try await edit(context) { edits in
                edits.title = input["title"]
                edits.creators = names("creators")
                edits.narrators = names("narrators")
                edits.language = input["language"]
                edits.series = input["series"] ?? ""
                edits.seriesIndex = try input.decimal("seriesIndex", in: Series.indexes)
            }
        },
        Route("POST /items/{id}/cover") { context in
            try await edit(context) { $0.cover = try await context.addPicture() }
        },
    ]

    /// - Parameter change: It is given the book as the user now has it.
    private static func edit(_ context: UserContext, _ change: (inout BookEdits) async throws -> Void) async throws
        -> Response
    {
        let item = try await context.items.item(context.parameter)
        var edits = BookEdits(
            title: item.title, creators: item.creators, language: item.book?.language, cover: item.cover)
        edits.narrators = item.book?.narrators
        edits.series = item.book?.series ?? ""
        edits.seriesIndex = item.book?.seriesIndex
        try await change(&edits)
        let own = try await context.shelves.unedited(item.id)
        try await context.changes.perform([.edit(edits.validated().differing(from: own))], on: [item.id])
        return context.base.backOrDone
    }

    static func card(_ folders: [Folder]) -> HTML {
        let entries = folders.map { folder -> HTML in
            let remove = Button(
                t("Remove"), posts: .api("folders", String(folder.id), method: "DELETE"), notice: t("Removed"),
                question: t("Remove this folder's books from the library? Its files are not touched."))
            let problems: HTML = "<ul>\(each: folder.problems, { "<li class='error'>\($0.message)</li>" })</ul>"
            let books = Item.Kind.book.counted(folder.bookCount).translated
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
            "<p class='quiet'>\(t("Books, comics, audiobooks and Calibre libraries are read in place, never changed, and checked every hour."))</p><ul>\(entries)</ul>\(.disclosure(t("Add a folder"), add))"
        )
    }
}
