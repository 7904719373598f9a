import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct EpisodeView: KindView {
    var pluralTitle: String { "Episodes" }

    func count(_ number: Int) -> String { Readable.count(number, "episode") }
    func addLabels(for title: String) -> AddLabels? { nil }
    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.queue, buttons.download, buttons.played] }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        let item = screen.item
        let episode = item.episode
        let buttons = ItemButtons(item)
        let firstQueued = try await context.items.page(ItemQuery(shelf: .queue, limit: 1)).items.first
        let playNext = buttons.playNext(rank: (firstQueued?.queueRank ?? 0) - 1)
        let tools = [buttons.queue, buttons.download, buttons.cancelDownload, buttons.played, buttons.favorite]
        return screen.article(
            """
            \(ItemScreen.hero(of: .kept(item), facts: facts(about: item)))
            <div class="toolbar">\(AnyItem.kept(item).playButton)<span class="actions">\(tools.compactMap { $0?.html(.round) })</span></div>
            \(if: item.isDownloadable, DevicePage.keepButton("item:" + item.id, isPlayed: item.isPlayed))
            \(item.downloadStatus)\(Forms.tags(of: item, known: screen.knownTags))
            \(if: episode?.chapters != nil || episode?.chaptersURL != nil, companion("chapters", title: "Chapters"))
            \(if: episode?.transcripts != nil, companion("transcript", title: "Transcript"))
            <div class="notes" dir="auto">\(screen.notes ?? "<p class='quiet'>There are no notes.</p>")</div>
            <div class="toolbar">\(playNext.html())\(buttons.remove.html())</div>
            """)
    }

    private func facts(about item: LibraryItem) -> HTML {
        let episode = item.episode
        return .facts(
            item.date, episode?.season.map { "Season \($0)" }, episode?.number.map { "Episode \($0)" },
            .text(item.fileBytes.map(Readable.bytes)), episode?.unlisted == true ? "No longer in its feed" : nil,
            .outsideLink("Web page", to: item.url))
    }

    /// Script fills it in when it is opened.
    private func companion(_ name: String, title: String) -> HTML {
        "<details data-companion='\(name)' data-keep><summary>\(title)</summary><div></div></details>"
    }
}
