extension String {
    /// Of a file's name or path, in lower case and without its dot. It is empty if there is none.
    package var fileExtension: String {
        guard let dot = utf8.lastIndex(where: { $0 == "." || $0 == "/" }), utf8[dot] == "." else { return "" }
        return String(decoding: utf8[dot...].dropFirst().map(\.asciiLowercased), as: UTF8.self)
    }

    package var withoutFileExtension: String {
        let length = fileExtension.utf8.count
        return String(decoding: utf8.dropLast(length == 0 ? 0 : length + 1), as: UTF8.self)
    }
}
