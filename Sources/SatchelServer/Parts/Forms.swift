import HTML
import SatchelBase
import SatchelLibrary
import SatchelModel

/// Forms that several screens share.
enum Forms {
    static var addLink: HTML {
        .form(to: Link("add"), "\(feedFields(url: nil))<button class='button primary'>\(t("Add"))</button>")
    }

    static func importFile(_ label: String) -> HTML {
        upload(label, to: Link("import"), "multiple")
    }

    static func upload(_ label: String, to link: Link, _ attributes: HTML = "") -> HTML {
        """
        <form class="fields" method="post" action="\(link)" enctype="multipart/form-data">
        <label class="button file">\(icon: "upload")\(label)<input type="file" name="file" required \(attributes)></label>
        <noscript><button class="button primary">\(t("Upload"))</button></noscript></form>
        """
    }

    static func rename(_ tag: Tag) -> HTML {
        let field = HTML.field(
            t("New name, or another tag to merge it into"), name: "name", value: tag.name, "list='tags' required")
        return .disclosure(
            t("Rename or merge"),
            .form(to: Link("tags", tag.name), "\(field)<button class='button primary'>\(t("Rename"))</button>"))
    }

    static func editFeed(of show: LibraryItem) -> HTML {
        .form(
            to: .api("items", show.id, "feed", method: "PUT"), notice: t("The feed was changed"),
            "\(feedFields(url: show.withoutLocalPaths.url))<button class='button primary'>\(t("Save"))</button>")
    }

    /// Opening it shows a tick box on each row.
    ///
    /// - Parameter kind: Of the rows; nil for a list of several kinds.
    /// - Parameter shelf: That the rows are on, if they can be taken off it.
    static func bulk(tags: [TagCount], kind: Item.Kind? = nil, shelf: ItemQuery.Shelf? = nil) -> HTML {
        func command(_ name: String, _ label: String) -> HTML {
            "<button type='button' class='button' data-bulk='\(name)'>\(label)</button>"
        }
        let markPlayed: HTML = """
            <button class="button" name="type" value="played"\(attribute: "data-changes", json: Action.markPlayed.jsonText) \
            formnovalidate>\(t("Mark played"))</button>
            """
        let forEpisodes: HTML = """
            \(shelf == .queue ? command("unqueue", t("Remove from Up next")) : command("queue", t("Add to Up next")))
            \(if: shelf == .inbox, command("dismiss", t("Dismiss")))
            """
        let download = command("download", t("Download", context: "verb"))
        let addToPlaylist = command("playlist", t("Add to a playlist"))
        return """
            <details class="select"><summary class="button"><span>\(t("Select"))</span><span>\(t("Done"))</span></summary>
            <form id="bulk" method="post" action="/changes">
            <label class="check"><input type="checkbox" data-select-all>\(t("All"))<output data-keep></output></label>
            <input name="tag" list="tags" placeholder="\(t("Tag"))" aria-label="\(t("Tag"))" maxlength="\(Tag.maximumLength)" required>
            <button class="button" name="type" value="tag">\(t("Add tag"))</button>
            <div>\(if: kind?.traits.isQueued != false, forEpisodes)
            \(if: kind == nil || kind?.traits.offline == .asFile, download)\(if: kind?.traits.isListed != false, addToPlaylist)\
            \(if: kind?.traits.canBeFinished != false, markPlayed)
            <button class="button" name="type" value="untag">\(t("Remove tag"))</button></div>
            </form></details>\(suggestions(tags, id: "tags"))
            """
    }

    static func tags(of item: LibraryItem, known: [TagCount]) -> HTML {
        let buttons = ItemButtons(item)
        return tags(of: item.id, chips: item.tags.map { buttons.untag($0).html(.chip) }, known: known)
    }

    static func tags(of id: String, chips: [HTML], known: [TagCount]) -> HTML {
        """
        <div class="chips tags">\(chips)
        <form method="post" action="/changes"><input type="hidden" name="item" value="\(id)"><input type="hidden" name="type" value="tag">
        <input name="tag" list="tags-\(id)" placeholder="\(t("Add a tag"))" aria-label="\(t("Add a tag"))" maxlength="\(Tag.maximumLength)" \
        enterkeyhint="done" required></form>\(suggestions(known, id: "tags-" + id))\(SharePages.button(for: id))</div>
        """
    }

    private static func suggestions(_ tags: [TagCount], id: String) -> HTML {
        "<datalist id='\(id)'>\(each: tags, { "<option value='\($0.name.name)'>\(if: $0.name == .favorite, .text($0.name.label))</option>" })</datalist>"
    }

    private static func feedFields(url: String?) -> HTML {
        """
        \(.field(t("Address"), name: "url", value: url, "inputmode='url' autocapitalize='none' autocomplete='off' required"))
        \(.field(t("User name, for a private feed"), name: "username", "autocapitalize='none' autocomplete='off'"))
        \(.field(t("Password, for a private feed"), name: "password", "type='password' autocomplete='new-password'"))
        """
    }
}
