import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

struct EpisodeView: KindView {
    var pluralTitle: String { t("Episodes") }

    func addLabels(for title: String) -> AddLabels? { nil }
    func rowButtons(_ buttons: ItemButtons) -> [Button?] { [buttons.queue, buttons.whereabouts, buttons.played] }

    func row(_ row: ItemRow) -> HTML {
        // Under its show, the artwork would be the same in every row.
        row.standard(source: row.item.source, caption: row.item.clock, hasArtwork: row.namesParent)
    }

    func screen(_ screen: ItemScreen, _ context: UserContext) async throws -> HTML {
        let item = screen.item
        let transcript = try await TranscriptSection(item, context)
        let buttons = ItemButtons(item)
        let firstQueued = try await context.items.page(ItemQuery(shelf: .queue, limit: 1)).items.first
        let playNext = buttons.playNext(rank: min(firstQueued?.queueRank ?? 0, 0) - 1)
        // Beside "Keep on this device", an arrow that reached only the server would be taken for it.
        let transfer = item.download == nil ? [] : [buttons.download, buttons.cancelDownload]
        let serversCopy = item.download == nil ? buttons.download : nil
        let tools = [buttons.queue] + transfer + [buttons.played, buttons.favorite]
        let hasChapters = try await context.playback.mayHaveChapters(item.id)
        let bookmarks = try await context.notes.all(of: item.id).map {
            NotesPage.section(on: $0.item, $0.notes, title: t("Bookmarks"))
        }
        let soundProblem = try await context.playback.failedRendition(of: item.id).map { effects, error in
            Self.banner(about: error, of: effects, for: item)
        }
        return screen.article(
            """
            \(ItemScreen.hero(of: .kept(item), facts: facts(about: item)))
            \(ItemScreen.toolbar(opener: AnyItem.kept(item).playButton, buttons: "\(tools.compactMap { $0?.html(.round) })"))
            \(if: item.isDownloadable, DevicePage.keepButton("item:" + item.id, isPlayed: item.isPlayed))
            \(item.downloadStatus)\(soundProblem)\(Forms.tags(of: item, known: screen.knownTags))
            \(if: hasChapters, Self.chapters)
            \(transcript.html)\(bookmarks)
            \(ItemScreen.notes(screen.notes ?? "<p class='quiet'>\(t("There are no notes."))</p>"))
            <div class="toolbar">\(playNext.html())\(if: item.parent != nil && item.published != nil, Self.markEarlier)\(serversCopy?.html())\(buttons.remove.html())</div>
            """)
    }

    private static func banner(about error: ErrorRecord, of effects: SoundEffects, for item: LibraryItem) -> HTML {
        let retry = Link.api("items", item.id, "trimmed", method: "PUT").with(effects).with("retry", "true")
        let text = t("This episode plays as it is. {reason}", ["reason": error.asSentence])
        return
            "<p class='banner'>\(icon: "alert")<span>\(text)</span>\(Button(t("Try again"), posts: retry).html())</p>"
    }

    private func facts(about item: LibraryItem) -> HTML {
        let episode = item.episode
        return .facts(
            item.date, episode?.season.map { .text(t("Season {number}", ["number": $0])) },
            episode?.number.map { .text(t("Episode {number}", ["number": $0])) },
            .text(item.fileBytes.map(Quantity.bytes)),
            episode?.unlisted == true ? .text(t("No longer in its feed")) : nil,
            .outsideLink(t("Web page"), to: item.url))
    }

    private static var markEarlier: HTML {
        "<button type='button' class='button needs-script' data-mark-earlier>\(icon: "check")\(t("Mark all before this as played"))</button>"
    }

    static var chapters: HTML { companion("chapters", title: t("Chapters")) }
    static var transcript: HTML { companion("transcript", title: t("Transcript")) }

    /// Script fills it in when it is opened.
    private static func companion(_ name: String, title: String) -> HTML {
        "<details data-companion='\(name)' data-keep><summary>\(title)</summary><div></div></details>"
    }
}
