import HTML

/// A coloured patch of an image's final size, which shows until the image has loaded, or if there is none.
struct ArtworkPlaceholder {
    /// A class, if it is not square.
    var shape: String?
    /// How much of the title is written on it.
    var letterCount = 1

    func html(hue: String, initial: String, image: HTML?) -> HTML {
        """
        <span class="art hue\(hue)\(with: shape, { " \($0)" })" data-initial="\(initial)" \
        aria-hidden="true">\(image)</span>
        """
    }

    static func image(at source: String) -> HTML { "<img src='\(source)' alt='' loading='lazy'>" }
}
