import SatchelBase

/// An uploaded picture is named by the hash of its content.
package enum PictureID {
    /// Returns the id, which is then safe to use as a file's name.
    package static func checked(_ id: String) throws(InvalidField) -> String {
        guard id.wholeMatch(of: /[0-9a-f]{32}/) != nil else {
            throw InvalidField(Message("this is not the id of a picture"))
        }
        return id
    }
}
