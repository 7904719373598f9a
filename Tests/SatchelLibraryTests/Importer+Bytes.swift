import SatchelLibrary

extension Importer {
    func add(upload bytes: [UInt8], name: String = "") async throws -> AddReport {
        try await add(upload: Upload(bytes, name: name))
    }
}
