import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct AudiobookView: KindView {
    var pluralTitle: String { t("Audiobooks") }
    var listStyle: ItemList.Style { .tiles }
    var finishLabels: FinishLabels { BookView().finishLabels }

    func addLabels(for title: String) -> AddLabels? { nil }
    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.queue, buttons.played] }
    func row(_ row: ItemRow) -> HTML {
        row.standard(source: row.item.metadata.authorAndSeries, caption: row.item.clock)
    }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        let item = screen.item
        let parts = try await BookParts(item, context)
        let transcript = try await TranscriptSection(item, context)
        let buttons = ItemButtons(item)
        let tools = [buttons.queue, buttons.played, buttons.favorite].map { $0.html(.round) }
        let hasChapters = try await context.playback.mayHaveChapters(item.id)
        let bookmarks = try await context.notes.all(of: item.id).map {
            NotesPage.section(on: $0.item, $0.notes, title: t("Bookmarks"))
        }
        let hero = parts.hero(
            facts: .text(item.durationSeconds.map { Quantity.length(seconds: Double($0)) }),
            .text(item.fileBytes.map(Quantity.bytes)))
        let missing: HTML =
            "<p class='error' role='alert'>\(t("Its file is missing. If it was moved within its folder, a refresh finds it."))</p>"
        return screen.article(
            """
            \(hero)
            \(ItemScreen.toolbar(opener: AnyItem.kept(item).playButton, buttons: "\(tools)"))
            \(item.file == nil ? missing : DevicePage.keepButton("item:" + item.id, isPlayed: item.isPlayed))\(parts.rating)
            \(Forms.tags(of: item, known: screen.knownTags))\(parts.related)
            \(if: hasChapters, EpisodeView.chapters)\(transcript.html)\(bookmarks)\(BookScreen.about(screen.notes))\(parts.editing)
            <div class="toolbar">\(buttons.remove.html())</div>
            """, exit: BooksScreen.link(for: .audiobook))
    }
}
