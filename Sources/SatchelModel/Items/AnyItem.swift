/// An entry of a list that can hold both what was found and what is kept, such as the results of a search.
@dynamicMemberLookup
package enum AnyItem: Hashable, Sendable {
    case found(Item)
    case kept(LibraryItem)

    package subscript<Value>(dynamicMember path: KeyPath<Item, Value>) -> Value { metadata[keyPath: path] }

    package var metadata: Item {
        switch self {
        case .found(let item): item
        case .kept(let item): item.metadata
        }
    }

    package var kept: LibraryItem? {
        if case .kept(let item) = self { item } else { nil }
    }

    // Every row of a list reads these many times, and `metadata` and `kept` copy the whole item.

    package var id: String? {
        if case .kept(let item) = self { item.id } else { nil }
    }

    package var kind: Item.Kind {
        switch self {
        case .found(let item): item.kind
        case .kept(let item): item.metadata.kind
        }
    }

    package var title: String {
        switch self {
        case .found(let item): item.title
        case .kept(let item): item.metadata.title
        }
    }

    /// The user's own, or else those that a file lists it with.
    package var tags: [Tag] {
        switch self {
        case .found(let item): item.listedTags
        case .kept(let item): item.state.tags
        }
    }
}

extension AnyItem: Encodable {
    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .found(let item): try item.encode(to: encoder)
        case .kept(let item): try item.encode(to: encoder)
        }
    }
}
