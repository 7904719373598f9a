import HTML
import SatchelBase
import SatchelLibrary

/// A button that submits the page's one shared form, so that it works without script too.
struct Button {
    enum Look: String {
        /// The icon alone.
        case round
        case labelled = "button"
        /// The same, for what most people came to do.
        case primary = "button primary"
        /// A tag, with a cross that removes it.
        case chip
    }

    enum Swipe: String {
        case left, right
    }

    let label: String
    var icon: String?
    /// Whether what it toggles is on.
    var isOn = false
    /// The swipe on its row that presses it.
    var swipe: Swipe?
    /// For a row's download button: whether the server has the file. Script adds whether this device does.
    var isOnServer: Bool?
    private let attributes: HTML

    /// Makes changes. With a notice, script offers to undo them.
    init(_ label: String, icon: String?, isOn: Bool = false, does: [Intent], undo: [Intent] = [], notice: String? = nil)
    {
        (self.label, self.icon, self.isOn) = (label, icon, isOn)
        attributes = """
            name="changes"\(attribute: "value", json: does.json)\(attribute: "data-undo", json: undo.nonEmpty?.json)\(attribute: "data-notice", notice)
            """
    }

    /// Calls a route. With a question, script asks it first.
    init(
        _ label: String, icon: String? = nil, posts link: Link, notice: String? = nil, question: String? = nil,
        undo: Link? = nil
    ) {
        (self.label, self.icon) = (label, icon)
        attributes = """
            formaction="\(link)"\(attribute: "data-notice", notice)\(attribute: "data-question", question)\
            \(attribute: "data-undo-action", undo?.text)
            """
    }

    /// Adds a link to the library, and opens what it added.
    init(_ label: String, adds url: String) {
        self.label = label
        attributes = "formaction='/add' name='url' value='\(url)'"
    }

    func pressed(bySwiping direction: Swipe) -> Button {
        var button = self
        button.swipe = direction
        return button
    }

    func html(_ look: Look = .labelled) -> HTML {
        let image: HTML = icon.map { "\(icon: $0)" } ?? ""
        let content: HTML = look == .round ? image : look == .chip ? "\(label)\(image)" : "\(image)\(label)"
        let name = look == .round ? label : look == .chip ? t("Remove the tag {tag}", ["tag": label]) : nil
        return """
            <button form="act" class="\(look.rawValue)\(if: isOn, " on")"\(attribute: "aria-label", name)\(attribute: "title", name)\
            \(attribute: "data-swipe", swipe?.rawValue)\(attribute: "data-stored", isOnServer.map { $0 ? "server" : "nowhere" }) \(attributes)>\(content)</button>
            """
    }
}
