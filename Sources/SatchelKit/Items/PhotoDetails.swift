/// What only a photo has.
package struct PhotoDetails: Hashable, Codable, Sendable {
    package var width: Int
    package var height: Int
    package var color: String?
    package var likes: Int?
    package var urls: Unsplash.ImageURLs
    package var photographer: Unsplash.Photographer
    /// Goes back to Unsplash with the report of a download. It is stored, and left out of an item's JSON.
    package var reportQuery: String?
}

extension Item {
    private static let titleLength = 100

    package init(_ photo: Unsplash.Photo) {
        // A description may be an essay, and is often missing.
        let caption =
            (photo.description?.count ?? .max <= Self.titleLength ? photo.description : nil)
            ?? photo.altDescription ?? photo.description.map { $0.prefix(Self.titleLength) + "…" }
        let line = caption?.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        self.init(
            kind: .photo,
            title: line.map { $0.prefix(1).uppercased() + $0.dropFirst() } ?? "Photo by \(photo.photographer.name)")
        creators = [photo.photographer.name]
        (url, guid, imageURL) = (Unsplash.pageURL(of: photo.id), photo.id, photo.urls.regular.absoluteString)
        published = photo.created
        description = [photo.description, photo.altDescription].compactMap { $0 }.first { $0 != caption }
        details = .photo(
            PhotoDetails(
                width: photo.width, height: photo.height, color: photo.color, likes: photo.likes, urls: photo.urls,
                photographer: photo.photographer, reportQuery: photo.reportQuery))
    }
}
