import SatchelBase
import SatchelModel

/// What the pages, the API and the command line need to know about a source of search results.
package struct ServiceProfile: Sendable {
    /// What a service's terms require beside its results.
    package struct Credit: Sendable {
        package let homeURL: String
        package var legalLinks: [(title: Message, url: String)] = []
        package var notice: Message?
        /// Turns the address of an item's page into the one that must be linked.
        package var referral: @Sendable (String) -> String = { $0 }
    }

    /// A tab of its own in Search, at `/search/{source}`.
    package struct OwnPage: Sendable {
        package let kind: Item.Kind
        package let tab: Message
        package let icon: String
        package let beforeSearch: BeforeSearch
    }

    /// What a service's page shows for an empty query.
    package enum BeforeSearch: Sendable {
        case advice(Message)
        /// Its latest items, under this heading.
        case latest(Message)
    }

    /// The word that picks it, as in `search --in podcasts`.
    package let source: String
    /// Its name for people, such as `Apple Podcasts`.
    package let name: String
    package let pace: SearchPace
    /// How many of its results show among those of the other sources. With more, the next would be out of sight.
    package var groupLimit = 25
    package var page: OwnPage?
    package var filters: [SearchFilter] = []
    /// Nil if it needs no key.
    package var key: KeyAdvice?
    /// What can be done with its links while it has no key.
    package var keylessAdvice: Message?
    package var credit: Credit?
    /// The domain of its items' pages, by which a saved item is known to be its.
    package var domain: String?
    /// Images under these domains are shown straight from there, and never copied.
    package var hotlinkedDomains: [String] = []
    /// The origin of a player that the pages embed.
    package var playerOrigin: String?
    /// Whether `/{source}/{id}/original` leads to an item's file.
    package var offersOriginals = false

    package var isLibrary: Bool { source == Self.library.source }

    /// Whether each result has a page at `/{source}/{id}`. A show's is the preview of its feed.
    package var hasItemPages: Bool { page?.kind.isSubscription == false }

    package var listsLatest: Bool {
        if case .latest? = page?.beforeSearch { true } else { false }
    }
}

extension ServiceProfile {
    package static let library = ServiceProfile(source: "library", name: "Library", pace: .everyKey, groupLimit: 3)

    /// Every outside service, in the order in which their results are shown.
    package static let outside: [ServiceProfile] = Features.services.map { $0.profile }

    /// The service that an item came from, if any.
    package init?(of item: Item) {
        guard let profile = Self.outside.first(where: { $0.owns(item) }) else { return nil }
        self = profile
    }

    func owns(_ item: Item) -> Bool {
        guard let domain, let url = item.url else { return false }
        return item.kind == page?.kind && WebAddress(url).isUnder(domain)
    }
}

/// A way to narrow a search. It is a parameter of the API, an option of `satchel search` and a menu on the page.
package struct SearchFilter: Sendable {
    package let name: String
    package let title: Message
    /// The menu's entry for no choice.
    package let anyTitle: Message
    package let choices: [(value: String, title: Message)]
    /// For the command line: what its value is called, and what it does.
    package let usage: (value: String, help: String)

    /// One for each name that any service has.
    package static let all = ServiceProfile.outside.flatMap(\.filters).withoutRepeats(of: \.name)

    /// The values that any service takes for a filter of this name.
    package var acceptedValues: [String] {
        let namesakes = ServiceProfile.outside.flatMap(\.filters).filter { $0.name == name }
        return namesakes.flatMap(\.choices).map(\.value).withoutRepeats()
    }
}
