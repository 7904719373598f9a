/// Where the particular is plugged into the general: a new reader, job, service or importer is one line here.
enum Features {
    /// The first that takes a file has it.
    static let folderReaders: [any FolderReader] = [
        BookFolderReader()
    ]
}
