import Foundation
import HTML
import SatchelBase

extension HTML.StringInterpolation {
    private static let timeStyle = Date.ISO8601FormatStyle()

    mutating func appendInterpolation(_ link: Link) {
        appendInterpolation(link.text)
    }

    /// A symbol of `Web/icons.svg`.
    mutating func appendInterpolation(icon name: String) {
        appendLiteral("<i class='icon icon-")
        appendInterpolation(name)
        appendLiteral("'></i>")
    }

    /// A day in UTC, which script rewrites in the reader's language and time zone.
    mutating func appendInterpolation(day date: Date) {
        appendTime(date, "")
    }

    /// The same with the time of day.
    mutating func appendInterpolation(moment date: Date) {
        appendTime(date, " data-clock")
    }

    private mutating func appendTime(_ date: Date, _ attributes: HTML) {
        let time = date.formatted(Self.timeStyle)
        let day = String(Substring(time.utf8.prefix { $0 != "T" }))
        appendInterpolation("<time datetime='\(time)'\(attributes)>\(day)</time>" as HTML)
    }
}

extension HTML {
    /// It stands beside controls of the class `needs-script`, which a browser without script does not show.
    static var scriptNotice: HTML {
        "<noscript><p class='hint'>\(t("Turn JavaScript on to change this."))</p></noscript>"
    }

    static func pageHeader(_ title: String, tools: HTML?) -> HTML {
        """
        <header><h1>\(title)</h1><div class="tools">\(tools)</div></header>
        """
    }

    static func emptyState(icon: String, _ title: String, _ text: String, action: HTML? = nil) -> HTML {
        "<div class='empty'>\(icon: icon)<h2>\(title)</h2><p>\(text)</p>\(action)</div>"
    }

    static func chip(_ title: String, to link: Link, isCurrent: Bool, count: Int? = nil) -> HTML {
        "<a class='chip' href='\(link)'\(if: isCurrent, " aria-current='true'")>\(title)\(with: count, { " <small>\($0)</small>" })</a>"
    }

    /// - Parameter key: By which script knows it again when the page is brought up to date.
    static func section(_ title: String, key: String, link: HTML? = nil, _ content: HTML) -> HTML {
        """
        <section data-key="\(key)" aria-label="\(title)"><header><h2>\(title)</h2>\(link)</header>
        \(content)</section>
        """
    }

    /// The round buttons at the end of a row or a toolbar.
    static func actions(_ buttons: HTML) -> HTML { "<span class='actions'>\(buttons)</span>" }

    /// Facts on one line, with dots between those that are there.
    static func facts(_ facts: HTML?...) -> HTML { self.facts(facts) }

    static func facts(_ facts: [HTML?]) -> HTML {
        var line: HTML = ""
        for case let fact? in facts where !fact.isEmpty { line = line.isEmpty ? fact : "\(line) · \(fact)" }
        return line
    }

    static func text(_ text: String?) -> HTML { "\(text)" }

    /// A link to another site. Nil unless it is an http or https address.
    static func outsideLink(_ title: String, to url: String?) -> HTML? {
        guard let url, WebAddress(url).isHTTP else { return nil }
        return "<a href='\(url)' target='_blank' rel='noopener noreferrer'>\(title)</a>"
    }

    /// - Parameter notice: What script says when it has worked.
    /// - Parameter savesOnChange: Whether script sends it when a field changes. Without script it has a button.
    static func form(to link: Link, notice: String? = nil, savesOnChange: Bool = false, _ content: HTML) -> HTML {
        """
        <form class='fields' method='post' action='\(link)'\(attribute: "data-notice", notice)\(if: savesOnChange, " data-submit")>\(content)\
        \(if: savesOnChange, "<noscript><button class='button'>\(t("Save"))</button></noscript>")</form>
        """
    }

    static func field(_ label: String, name: String, value: String? = nil, _ attributes: HTML = "") -> HTML {
        "<label>\(label)<input name='\(name)'\(attribute: "value", value) \(attributes)></label>"
    }

    /// - Parameter choices: An empty value stands for no choice.
    static func menu(
        name: String, _ choices: [(value: String, title: String)], selected: String? = nil, _ attributes: HTML = ""
    ) -> HTML {
        let options = choices.map { value, title -> HTML in
            "<option value='\(value)'\(if: value == selected, " selected")>\(title)</option>"
        }
        return "<select name='\(name)' \(attributes)>\(options)</select>"
    }

    static func disclosure(_ summary: String, id: String? = nil, _ content: HTML) -> HTML {
        "<details\(attribute: "id", id)><summary>\(summary)</summary>\(content)</details>"
    }
}

extension String {
    var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }

    /// An error's description, which is written to follow a prefix, standing alone.
    var asSentence: String {
        let startsWithAddress = prefix { $0 != " " }.contains { $0 == "/" || $0 == "." }
        return (startsWithAddress ? self : capitalizedFirst) + (hasSuffix(".") ? "" : ".")
    }
}

extension Message {
    var asSentence: String { translated.asSentence }
}

extension ErrorRecord {
    var asSentence: String { message.asSentence }
}
