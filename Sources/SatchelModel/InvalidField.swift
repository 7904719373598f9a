/// A value that a field cannot have.
package struct InvalidField: Error, CustomStringConvertible {
    /// Its name in Satchel's JSON.
    package var field: String
    /// The rest of a sentence that begins with the field.
    package let problem: String

    package init(_ field: String, _ problem: String) {
        self.field = field
        self.problem = problem
    }

    package var description: String { "\(field) \(problem)" }
}
