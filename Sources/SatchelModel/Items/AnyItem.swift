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

    package var id: String? { kept?.id }
    /// The user's own, or else those that a file lists it with.
    package var tags: [Tag] { kept?.state.tags ?? metadata.listedTags }
}

extension AnyItem: Encodable {
    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .found(let item): try item.encode(to: encoder)
        case .kept(let item): try item.encode(to: encoder)
        }
    }
}
